#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/convolution/protobuf.h"
#include "models/onnx/network.h"

namespace shoebox::convolution {

using Integers = std::vector<std::int64_t>;

struct Node {
  std::string_view operation;
  std::vector<std::string_view> inputs;
  std::vector<std::string_view> outputs;
  /// As stored, by name.
  std::map<std::string_view, std::string_view> attributes;

  // These give an attribute, or `usual` when the node lacks it.
  [[nodiscard]] Integers integers(std::string_view name, const Integers& usual) const;
  [[nodiscard]] float number(std::string_view name, float usual) const;
  [[nodiscard]] std::string_view text(std::string_view name, std::string_view usual) const;
};

/// An ONNX model with one input and one output. Its views are of the file's bytes.
class OnnxGraph {
 public:
  /// Throws Unfamiliar for any other file.
  explicit OnnxGraph(std::string_view file);

  /// In an order in which they can run. Constants and identities are left out, and every value
  /// goes by its first name.
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] std::string_view input() const { return input_; }
  [[nodiscard]] std::string_view output() const { return first_name(output_); }
  [[nodiscard]] const std::map<std::string, std::string>& metadata() const { return metadata_; }

  /// Empty unless the value is a constant of finite floats.
  [[nodiscard]] std::optional<FloatTensor> constant(std::string_view name) const;

  /// An ONNX file of just what leads from one value of floats to another.
  [[nodiscard]] std::string excerpt(std::string_view from, std::string_view to) const;

 private:
  /// A node or a constant, as the file has it.
  struct Entry {
    std::string_view field;
    std::vector<std::string_view> inputs;
    std::vector<std::string_view> outputs;
  };

  void read_graph(std::string_view graph);
  void add_node(const Field& field);
  [[nodiscard]] std::string_view first_name(std::string_view name) const;

  /// The versions of the format and of its operations.
  std::string versions_;
  std::string_view input_;
  std::string_view output_;
  std::vector<Entry> entries_;
  std::vector<Node> nodes_;
  std::map<std::string_view, std::string_view> first_names_;
  std::map<std::string_view, std::string_view> tensors_;
  std::map<std::string, std::string> metadata_;
};

}  // namespace shoebox::convolution
