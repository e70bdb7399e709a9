#include "support/onnx_graph.h"

namespace shoebox::testing {
namespace {

// Protocol buffers, with the field numbers of onnx.proto.

std::string varint(std::uint64_t number) {
  std::string bytes;
  for (; number >= 128; number >>= 7) {
    bytes.push_back(static_cast<char>(number | 128));
  }
  return bytes + static_cast<char>(number);
}

std::string integer(int field, std::int64_t value) {
  return varint(field << 3) + varint(value);
}

std::string nested(int field, const std::string& bytes) {
  return varint(field << 3 | 2) + varint(bytes.size()) + bytes;
}

std::string value_of(const std::string& name, int type, const std::string& shape) {
  return nested(1, name) + nested(2, nested(1, integer(1, type) + shape));
}

std::string node_of(const std::string& kind, const std::vector<std::string>& inputs,
                    const std::string& output) {
  std::string node = nested(2, output) + nested(4, kind);
  for (const std::string& input : inputs) {
    node += nested(1, input);
  }
  return node;
}

std::string tensor_of(const std::string& name, const OnnxGraph::Numbers& shape) {
  std::string tensor = integer(2, OnnxGraph::floats) + nested(8, name);
  for (const std::int64_t length : shape) {
    tensor += integer(1, length);
  }
  return tensor;
}

}  // namespace

void OnnxGraph::add_input(const std::string& name, const Numbers& shape, Type type) {
  std::string sides;
  for (const std::int64_t length : shape) {
    sides += nested(1, length < 0 ? "" : integer(1, length));
  }
  bytes_ += nested(11, value_of(name, type, nested(2, sides)));
}

void OnnxGraph::add_node(const std::string& kind, const std::vector<std::string>& inputs,
                         const std::string& output,
                         const std::map<std::string, Numbers>& attributes) {
  std::string node = node_of(kind, inputs, output);
  for (const auto& [name, values] : attributes) {
    constexpr int list_of_integers = 7;
    std::string attribute = nested(1, name) + integer(20, list_of_integers);
    for (const std::int64_t value : values) {
      attribute += integer(8, value);
    }
    node += nested(5, attribute);
  }
  bytes_ += nested(1, node);
}

void OnnxGraph::add_cast(const std::string& input, const std::string& output, Type type) {
  constexpr int one_integer = 2;
  bytes_ += nested(1, node_of("Cast", {input}, output) +
                          nested(5, nested(1, "to") + integer(20, one_integer) + integer(3, type)));
}

void OnnxGraph::add_constant(const std::string& name, const Numbers& shape,
                             const std::vector<float>& values) {
  const auto* start = reinterpret_cast<const char*>(values.data());
  bytes_ += nested(5, tensor_of(name, shape) + nested(9, {start, values.size() * sizeof(float)}));
}

void OnnxGraph::add_external_constant(const std::string& name, const Numbers& shape,
                                      const std::string& file) {
  bytes_ += nested(5, tensor_of(name, shape) + nested(13, nested(1, "location") + nested(2, file)) +
                          integer(14, 1));
}

void OnnxGraph::add_output(const std::string& name, Type type) {
  bytes_ += nested(12, value_of(name, type, ""));
}

std::string OnnxGraph::model() const {
  return integer(1, 8) + nested(8, integer(2, 13)) + nested(7, nested(2, "tiny") + bytes_);
}

}  // namespace shoebox::testing
