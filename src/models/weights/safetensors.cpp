#include "models/weights/safetensors.h"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <set>

#include <fcntl.h>
#include <fmt/ranges.h>
#include <hwy/base.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "base/utf8.h"
#include "models/embedding/config_file.h"
#include "models/embedding/model_files.h"

namespace shoebox {
namespace {

constexpr std::uint64_t max_header_bytes = 8 << 20;
constexpr int max_header_depth = 8;

/// Zero for a type that cannot be read.
std::size_t float_bytes(const std::string& type) {
  if (type == "F16" || type == "BF16") {
    return sizeof(std::uint16_t);
  }
  return type == "F32" ? sizeof(float) : 0;
}

float from_f16(std::uint16_t bits) {
  return hwy::F32FromF16(hwy::BitCastScalar<hwy::float16_t>(bits));
}

float from_bf16(std::uint16_t bits) {
  return std::bit_cast<float>(std::uint32_t{bits} << 16);
}

Error unreadable(const std::filesystem::path& path, std::string_view cause) {
  return {ErrorKind::unsupported,
          fmt::format("Cannot use the weights in {}: {}. Replace the file with the maker's.",
                      escape_invalid_utf8(path.native()), cause)};
}

bool is_size_of(const TensorShape& shape, std::size_t value_bytes, std::uint64_t bytes) {
  std::uint64_t expected = value_bytes;
  for (const std::size_t extent : shape) {
    if (__builtin_mul_overflow(expected, extent, &expected)) {
      return false;
    }
  }
  return expected == bytes;
}

}  // namespace

void read_exactly(const Descriptor& file, std::uint64_t offset, std::span<std::byte> bytes,
                  const std::filesystem::path& path) {
  while (!bytes.empty()) {
    const ssize_t count = ::pread(file.get(), bytes.data(), bytes.size(), offset);
    if (count > 0) {
      bytes = bytes.subspan(count);
      offset += count;
    } else if (count == 0) {
      throw Error(ErrorKind::unsupported,
                  fmt::format("{} is cut short. Replace it with a complete copy.",
                              escape_invalid_utf8(path.native())));
    } else if (errno != EINTR) {
      throw file_error("read", path, errno);
    }
  }
}

std::vector<std::filesystem::path> safetensors_files(const std::filesystem::path& path) {
  if (path.extension() != ".json") {
    return {path};
  }
  const ConfigFile index(path);
  const std::vector<std::string> names = index.texts_in("/weight_map");
  std::vector<std::filesystem::path> files;
  for (const std::string& name : std::set(names.begin(), names.end())) {
    index.require(name.find('/') == std::string::npos, "it names a shard in another folder");
    files.push_back(needed_file_in(path.parent_path(), {name}));
  }
  return files;
}

Safetensors::Safetensors(const std::filesystem::path& path) : path_(path) {
  for (const std::filesystem::path& file : safetensors_files(path)) {
    add_shard(file);
  }
}

void Safetensors::add_shard(const std::filesystem::path& path) {
  shards_.push_back({path, open_file(path, O_RDONLY)});
  const Descriptor& file = shards_.back().file;
  std::uint64_t header_bytes = 0;
  read_exactly(file, 0, std::as_writable_bytes(std::span(&header_bytes, 1)), path);
  if (header_bytes > max_header_bytes) {
    throw unreadable(path, "its header is over 8 MiB");
  }
  std::string header(header_bytes, '\0');
  read_exactly(file, sizeof header_bytes, std::as_writable_bytes(std::span(header)), path);
  const std::uint64_t data_offset = sizeof header_bytes + header_bytes;
  try {
    parse_header(header, data_offset, std::filesystem::file_size(path) - data_offset);
  } catch (const nlohmann::json::exception&) {
    throw unreadable(path, "its header is damaged");
  }
}

void Safetensors::parse_header(const std::string& header, std::uint64_t data_offset,
                               std::uint64_t data_bytes) {
  const std::filesystem::path& path = shards_.back().path;
  const auto limit_depth = [&path](int depth, auto /*event*/, const auto& /*value*/) {
    if (depth > max_header_depth) {
      throw unreadable(path, "its header is nested too deeply");
    }
    return true;
  };
  const auto entries = nlohmann::json::parse(header, limit_depth);
  for (const auto& [name, entry] : entries.get_ref<const nlohmann::json::object_t&>()) {
    if (name == "__metadata__") {
      continue;
    }
    const auto begin = entry.at("data_offsets").at(0).get<std::uint64_t>();
    const auto end = entry.at("data_offsets").at(1).get<std::uint64_t>();
    if (begin > end || end > data_bytes) {
      throw unreadable(path,
                       fmt::format("it is cut short or damaged, as {} lies outside it", name));
    }
    Tensor tensor{.shard = shards_.size() - 1,
                  .type = entry.at("dtype").get<std::string>(),
                  .shape = entry.at("shape").get<TensorShape>(),
                  .offset = data_offset + begin,
                  .bytes = end - begin};
    const std::size_t value_bytes = float_bytes(tensor.type);
    if (value_bytes > 0 && !is_size_of(tensor.shape, value_bytes, tensor.bytes)) {
      throw unreadable(path, fmt::format("the size of {} does not fit its shape", name));
    }
    tensors_.emplace(name, std::move(tensor));
  }
}

std::vector<float> Safetensors::read(const std::string& name, const TensorShape& shape) const {
  const Tensor& tensor = find(name);
  if (tensor.shape != shape) {
    throw unreadable(path_, fmt::format("{} has the shape {}, not {}", name, tensor.shape, shape));
  }
  std::vector<float> values(tensor.bytes / float_bytes(tensor.type));
  read_values(tensor, 0, values);
  return values;
}

void Safetensors::read_row(const std::string& name, std::size_t row,
                           std::span<float> values) const {
  const Tensor& tensor = find(name);
  if (tensor.shape.size() != 2 || row >= tensor.shape[0] || values.size() != tensor.shape[1]) {
    throw unreadable(path_, fmt::format("{} has no row {} of {} values", name, row, values.size()));
  }
  read_values(tensor, row * values.size(), values);
}

const Safetensors::Tensor& Safetensors::find(const std::string& name) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end()) {
    throw unreadable(path_, fmt::format("it lacks {}", name));
  }
  if (float_bytes(found->second.type) == 0) {
    throw unreadable(path_, fmt::format("{} does not hold 16-bit or 32-bit floats", name));
  }
  return found->second;
}

void Safetensors::read_values(const Tensor& tensor, std::size_t first,
                              std::span<float> values) const {
  const auto& [path, file] = shards_[tensor.shard];
  const std::uint64_t offset = tensor.offset + first * float_bytes(tensor.type);
  if (tensor.type == "F32") {
    read_exactly(file, offset, std::as_writable_bytes(values), path);
    return;
  }
  std::vector<std::uint16_t> narrow(values.size());
  read_exactly(file, offset, std::as_writable_bytes(std::span(narrow)), path);
  std::ranges::transform(narrow, values.begin(), tensor.type == "F16" ? from_f16 : from_bf16);
}

}  // namespace shoebox
