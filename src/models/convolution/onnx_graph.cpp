#include "models/convolution/onnx_graph.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace shoebox::convolution {
namespace {

// The numbers of fields, from onnx.proto.
enum ModelField : std::uint8_t {
  model_version = 1,
  model_graph = 7,
  model_operations = 8,
  model_metadata = 14
};
enum GraphField : std::uint8_t {
  graph_node = 1,
  graph_name = 2,
  graph_constant = 5,
  graph_input = 11,
  graph_output = 12
};
enum NodeField : std::uint8_t {
  node_input = 1,
  node_output = 2,
  node_operation = 4,
  node_attribute = 5,
  node_domain = 7
};
enum AttributeField : std::uint8_t {
  attribute_name = 1,
  attribute_float = 2,
  attribute_integer = 3,
  attribute_text = 4,
  attribute_tensor = 5,
  attribute_graph = 6,
  attribute_integers = 8
};
enum TensorField : std::uint8_t {
  tensor_shape = 1,
  tensor_type = 2,
  tensor_floats = 4,
  tensor_name = 8,
  tensor_bytes = 9,
  tensor_elsewhere = 13
};
/// Of a value's description, and of an entry of metadata.
enum PairField : std::uint8_t { pair_name = 1, pair_content = 2 };
enum TypeField : std::uint8_t { type_of_tensor = 1, type_of_elements = 1 };
constexpr std::int64_t float_type = 1;

/// Empty when the message lacks it.
std::string_view field_in(std::string_view message, std::uint64_t number) {
  for (const Field& field : fields_of(message)) {
    if (field.number == number) {
      return field.value;
    }
  }
  return {};
}

/// Every entry of a list, which may or may not be packed.
std::string list_in(std::string_view message, std::uint64_t number) {
  std::string packed;
  for (const Field& field : fields_of(message)) {
    packed += field.number == number ? field.value : "";
  }
  return packed;
}

std::string description_of_floats(std::string_view name) {
  const std::string type = bytes_field(type_of_tensor, integer_field(type_of_elements, float_type));
  return bytes_field(pair_name, name) + bytes_field(pair_content, type);
}

}  // namespace

Integers Node::integers(std::string_view name, const Integers& usual) const {
  const auto found = attributes.find(name);
  if (found == attributes.end()) {
    return usual;
  }
  return integers_in(list_in(found->second, attribute_integer) +
                     list_in(found->second, attribute_integers));
}

float Node::number(std::string_view name, float usual) const {
  const auto found = attributes.find(name);
  if (found == attributes.end()) {
    return usual;
  }
  const std::vector<float> values = floats_in(field_in(found->second, attribute_float));
  return values.empty() ? 0 : values.front();
}

std::string_view Node::text(std::string_view name, std::string_view usual) const {
  const auto found = attributes.find(name);
  return found == attributes.end() ? usual : field_in(found->second, attribute_text);
}

OnnxGraph::OnnxGraph(std::string_view file) {
  for (const Field& field : fields_of(file)) {
    if (field.number == model_version || field.number == model_operations) {
      versions_ += field.whole;
    } else if (field.number == model_metadata) {
      metadata_.emplace(field_in(field.value, pair_name), field_in(field.value, pair_content));
    }
  }
  read_graph(field_in(file, model_graph));
}

void OnnxGraph::read_graph(std::string_view graph) {
  std::vector<std::string_view> inputs;
  std::vector<std::string_view> outputs;
  for (const Field& field : fields_of(graph)) {
    if (field.number == graph_node) {
      add_node(field);
    } else if (field.number == graph_constant) {
      const std::string_view name = field_in(field.value, tensor_name);
      if (!field_in(field.value, tensor_elsewhere).empty()) {
        throw Unfamiliar();
      }
      tensors_[name] = field.value;
      entries_.insert(entries_.begin(), {.field = field.whole, .outputs = {name}});
    } else if (field.number == graph_input || field.number == graph_output) {
      (field.number == graph_input ? inputs : outputs).push_back(field_in(field.value, pair_name));
    }
  }
  if (inputs.size() != 1 || outputs.size() != 1) {
    throw Unfamiliar();
  }
  input_ = inputs.front();
  output_ = outputs.front();
}

void OnnxGraph::add_node(const Field& field) {
  Node node{.operation = field_in(field.value, node_operation)};
  for (const Field& part : fields_of(field.value)) {
    if (part.number == node_input || part.number == node_output) {
      (part.number == node_input ? node.inputs : node.outputs).push_back(part.value);
    } else if (part.number == node_attribute) {
      // A graph within a node uses values that are not among the node's inputs.
      if (!field_in(part.value, attribute_graph).empty()) {
        throw Unfamiliar();
      }
      node.attributes[field_in(part.value, attribute_name)] = part.value;
    }
  }
  if (node.outputs.empty() || !field_in(field.value, node_domain).empty()) {
    throw Unfamiliar();
  }
  entries_.push_back({.field = field.whole, .inputs = node.inputs, .outputs = node.outputs});
  for (std::string_view& input : node.inputs) {
    input = first_name(input);
  }
  if (node.operation == "Identity" && node.inputs.size() == 1) {
    first_names_[node.outputs.front()] = node.inputs.front();
  } else if (node.operation == "Constant") {
    tensors_[node.outputs.front()] = field_in(node.attributes["value"], attribute_tensor);
  } else {
    nodes_.push_back(std::move(node));
  }
}

std::string_view OnnxGraph::first_name(std::string_view name) const {
  const auto found = first_names_.find(name);
  return found == first_names_.end() ? name : found->second;
}

std::optional<FloatTensor> OnnxGraph::constant(std::string_view name) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end() ||
      integers_in(field_in(found->second, tensor_type)) != Integers{float_type}) {
    return std::nullopt;
  }
  const std::string_view bytes = field_in(found->second, tensor_bytes);
  FloatTensor tensor{.shape = integers_in(list_in(found->second, tensor_shape)),
                     .values = bytes.empty() ? floats_in(list_in(found->second, tensor_floats))
                                             : floats_in(bytes)};
  double count = 1;
  for (const std::int64_t side : tensor.shape) {
    count *= static_cast<double>(std::max<std::int64_t>(side, 0));
  }
  const bool is_whole = count > 0 && count == static_cast<double>(tensor.values.size());
  const auto is_finite = [](float value) { return std::isfinite(value); };
  if (!is_whole || !std::ranges::all_of(tensor.values, is_finite)) {
    return std::nullopt;
  }
  return tensor;
}

std::string OnnxGraph::excerpt(std::string_view from, std::string_view to) const {
  std::set<std::string_view> needed{to};
  const auto is_needed = [&](std::string_view name) {
    return name != from && needed.contains(name);
  };
  std::vector<std::string_view> fields;
  for (const auto& entry : std::views::reverse(entries_)) {
    if (std::ranges::any_of(entry.outputs, is_needed)) {
      needed.insert(entry.inputs.begin(), entry.inputs.end());
      fields.push_back(entry.field);
    }
  }
  std::string graph = bytes_field(graph_name, "excerpt") +
                      bytes_field(graph_input, description_of_floats(from)) +
                      bytes_field(graph_output, description_of_floats(to));
  std::for_each(fields.rbegin(), fields.rend(), [&](std::string_view field) { graph += field; });
  return versions_ + bytes_field(model_graph, graph);
}

}  // namespace shoebox::convolution
