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

/// The shards that an index (`.json`) names, in order. Any other file stands for itself.
std::vector<std::filesystem::path> safetensors_files(const std::filesystem::path& path);

/// Reads tensors of F32, F16 or BF16 from a safetensors file, or from the shards of an index. Only
/// what is asked for enters memory. A file that is damaged, or lacks a tensor of the expected
/// shape, is an Error. Thread-safe.
class Safetensors {
 public:
  explicit Safetensors(const std::filesystem::path& path);

  [[nodiscard]] std::vector<float> read(const std::string& name, const TensorShape& shape) const;

  /// Reads one row of a matrix whose rows are as long as `values`.
  void read_row(const std::string& name, std::size_t row, std::span<float> values) const;

 private:
  struct Shard {
    std::filesystem::path path;
    Descriptor file;
  };

  struct Tensor {
    std::size_t shard = 0;
    std::string type;
    TensorShape shape;
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
  };

  void add_shard(const std::filesystem::path& path);
  void read_values(const Tensor& tensor, std::size_t first, std::span<float> values) const;
  void parse_header(const std::string& header, std::uint64_t data_offset, std::uint64_t data_bytes);
  [[nodiscard]] const Tensor& find(const std::string& name) const;

  std::filesystem::path path_;
  std::vector<Shard> shards_;
  std::map<std::string, Tensor> tensors_;
};

/// Fills `bytes` from `offset` on. A file that ends too soon is an Error.
void read_exactly(const Descriptor& file, std::uint64_t offset, std::span<std::byte> bytes,
                  const std::filesystem::path& path);

}  // namespace shoebox
