#include "perceive/faces/any_size.h"

#include <cstdint>
#include <stdexcept>

#include "records/picture.h"

namespace shoebox {
namespace {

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

constexpr int integer_wire = 0;
constexpr int nested_wire = 2;

std::string varint(std::uint64_t number) {
  std::string bytes;
  for (; number >= 128; number >>= 7) {
    bytes.push_back(static_cast<char>(number | 128));
  }
  return bytes + static_cast<char>(number);
}

std::string integer_field(int number, std::uint64_t value) {
  return varint(number << 3 | integer_wire) + varint(value);
}

std::string nested_field(int number, std::string_view content) {
  return (varint(number << 3 | nested_wire) + varint(content.size())).append(content);
}

/// Throws std::out_of_range, as does take_field().
std::uint64_t take_varint(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes.at(0));
    bytes.remove_prefix(1);
    number |= std::uint64_t{byte & 127U} << shift;
    if (byte < 128) {
      return number;
    }
  }
  throw std::out_of_range("a number is too long");
}

struct ProtoField {
  std::uint64_t number = 0;
  std::string_view content;
  /// With its number and length.
  std::string_view whole;
};

ProtoField take_field(std::string_view& message) {
  const std::string_view start = message;
  const std::uint64_t key = take_varint(message);
  // The messages that are read here have no fields of fixed width.
  if (key % 8 != integer_wire && key % 8 != nested_wire) {
    throw std::out_of_range("a field is of an unknown kind");
  }
  const std::uint64_t value = take_varint(message);
  const std::uint64_t length = key % 8 == nested_wire ? value : 0;
  const std::string_view content = message.substr(0, length);
  message = message.substr(length);
  return {key / 8, content, start.substr(0, start.size() - message.size())};
}

/// A value of the same name, which is a tensor of floats. `shape` is a whole field, or empty.
std::string reshaped(const ProtoField& value, const std::string& shape) {
  std::string fields;
  for (std::string_view rest = value.content; !rest.empty();) {
    if (const ProtoField field = take_field(rest); field.number == value_name) {
      fields += field.whole;
    }
  }
  const std::string tensor = integer_field(tensor_element, float_element) + shape;
  fields += nested_field(value_type, nested_field(type_tensor, tensor));
  return nested_field(static_cast<int>(value.number), fields);
}

std::string graph_of_any_size(std::string_view graph, int& inputs) {
  const auto fixed_side = [](int length) {
    return nested_field(shape_side, integer_field(side_length, length));
  };
  const std::string free_side = nested_field(shape_side, "");
  const std::string picture_shape = nested_field(
      tensor_shape, fixed_side(1) + fixed_side(Picture::channels) + free_side + free_side);
  std::string fields;
  while (!graph.empty()) {
    const ProtoField field = take_field(graph);
    if (field.number == graph_input) {
      fields += reshaped(field, picture_shape);
      ++inputs;
    } else if (field.number == graph_output) {
      fields += reshaped(field, "");
    } else if (field.number != graph_inner_value) {
      fields += field.whole;
    }
  }
  return nested_field(model_graph, fields);
}

}  // namespace

std::optional<std::string> for_pictures_of_any_size(std::string_view model) {
  std::string fields;
  int inputs = 0;
  try {
    while (!model.empty()) {
      const ProtoField field = take_field(model);
      fields += field.number == model_graph ? graph_of_any_size(field.content, inputs)
                                            : std::string(field.whole);
    }
  } catch (const std::out_of_range&) {
    return std::nullopt;
  }
  return inputs == 1 ? std::optional(std::move(fields)) : std::nullopt;
}

}  // namespace shoebox
