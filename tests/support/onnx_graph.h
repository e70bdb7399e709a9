#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace shoebox::testing {

/// Writes an ONNX network of opset 13.
class OnnxGraph {
 public:
  using Numbers = std::vector<std::int64_t>;
  /// As in onnx.proto.
  enum Type { floats = 1, bytes = 2, integers = 6, long_integers = 7, half_floats = 10 };

  /// A side of -1 may vary.
  void add_input(const std::string& name, const Numbers& shape, Type type = floats);
  void add_node(const std::string& kind, const std::vector<std::string>& inputs,
                const std::string& output, const std::map<std::string, Numbers>& attributes = {});
  void add_cast(const std::string& input, const std::string& output, Type type);
  void add_constant(const std::string& name, const Numbers& shape,
                    const std::vector<float>& values);
  /// Its floats are the whole of `file`, which lies beside the network.
  void add_external_constant(const std::string& name, const Numbers& shape,
                             const std::string& file);
  void add_output(const std::string& name, Type type = floats);

  [[nodiscard]] std::string model() const;

 private:
  std::string bytes_;
};

}  // namespace shoebox::testing
