#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/files.h"

namespace shoebox {

using TensorShape = std::vector<std::size_t>;

/// Reads tensors of 32-bit floats from a safetensors file. Only what is asked for enters memory.
/// A file that is damaged, or lacks a tensor of the expected shape, is an Error. Thread-safe.
class Safetensors {
 public:
  explicit Safetensors(const std::filesystem::path& path);

  [[nodiscard]] std::vector<float> read(const std::string& name, const TensorShape& shape) const;

  /// Reads one row of a matrix whose rows are as long as `values`.
  void read_row(const std::string& name, std::size_t row, std::span<float> values) const;

 private:
  struct Tensor {
    bool holds_floats = false;
    TensorShape shape;
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
  };

  void parse_header(const std::string& header, std::uint64_t data_offset, std::uint64_t data_bytes);
  [[nodiscard]] const Tensor& find(const std::string& name) const;
  [[nodiscard]] Error unreadable(std::string_view cause) const;

  std::filesystem::path path_;
  Descriptor file_;
  std::map<std::string, Tensor> tensors_;
};

/// Fills `bytes` from `offset` on. A file that ends too soon is an Error.
void read_exactly(const Descriptor& file, std::uint64_t offset, std::span<std::byte> bytes,
                  const std::filesystem::path& path);

}  // namespace shoebox
