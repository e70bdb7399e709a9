#include "perceive/faces/any_size.h"

#include <cstdint>

#include "models/convolution/protobuf.h"
#include "records/picture.h"

namespace shoebox {
namespace {

using convolution::bytes_field;
using convolution::fields_of;
using convolution::integer_field;

// An ONNX file is a protocol buffer. These are the numbers of its fields, from onnx.proto.
constexpr int model_graph = 7;
constexpr int graph_input = 11;
constexpr int graph_output = 12;
constexpr int graph_inner_value = 13;
constexpr int value_name = 1;
constexpr int value_type = 2;
constexpr int type_tensor = 1;
constexpr int tensor_element = 1;
constexpr int tensor_shape = 2;
constexpr int shape_side = 1;
constexpr int side_length = 1;
constexpr int float_element = 1;

/// A value of the same name, which is a tensor of floats. `shape` is a whole field, or empty.
std::string reshaped(const convolution::Field& value, const std::string& shape) {
  std::string fields;
  for (const convolution::Field& field : fields_of(value.value)) {
    if (field.number == value_name) {
      fields += field.whole;
    }
  }
  const std::string tensor = integer_field(tensor_element, float_element) + shape;
  fields += bytes_field(value_type, bytes_field(type_tensor, tensor));
  return bytes_field(value.number, fields);
}

std::string graph_of_any_size(std::string_view graph, int& inputs) {
  const auto fixed_side = [](int length) {
    return bytes_field(shape_side, integer_field(side_length, length));
  };
  const std::string free_side = bytes_field(shape_side, "");
  const std::string picture_shape = bytes_field(
      tensor_shape, fixed_side(1) + fixed_side(Picture::channels) + free_side + free_side);
  std::string fields;
  for (const convolution::Field& field : fields_of(graph)) {
    if (field.number == graph_input) {
      fields += reshaped(field, picture_shape);
      ++inputs;
    } else if (field.number == graph_output) {
      fields += reshaped(field, "");
    } else if (field.number != graph_inner_value) {
      fields += field.whole;
    }
  }
  return bytes_field(model_graph, fields);
}

}  // namespace

std::optional<std::string> for_pictures_of_any_size(std::string_view model) {
  std::string fields;
  int inputs = 0;
  try {
    for (const convolution::Field& field : fields_of(model)) {
      fields += field.number == model_graph ? graph_of_any_size(field.value, inputs)
                                            : std::string(field.whole);
    }
  } catch (const convolution::Unfamiliar&) {
    return std::nullopt;
  }
  return inputs == 1 ? std::optional(std::move(fields)) : std::nullopt;
}

}  // namespace shoebox
