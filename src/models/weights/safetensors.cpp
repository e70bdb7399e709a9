#include "models/weights/safetensors.h"

#include <cerrno>

#include <fcntl.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "base/utf8.h"

namespace shoebox {
namespace {

constexpr std::uint64_t max_header_bytes = 8 << 20;
constexpr int max_header_depth = 8;

bool is_size_of_floats(const TensorShape& shape, std::uint64_t bytes) {
  std::uint64_t expected = sizeof(float);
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

Safetensors::Safetensors(const std::filesystem::path& path)
    : path_(path), file_(open_file(path, O_RDONLY)) {
  std::uint64_t header_bytes = 0;
  read_exactly(file_, 0, std::as_writable_bytes(std::span(&header_bytes, 1)), path_);
  if (header_bytes > max_header_bytes) {
    throw unreadable("its header is over 8 MiB");
  }
  std::string header(header_bytes, '\0');
  read_exactly(file_, sizeof header_bytes, std::as_writable_bytes(std::span(header)), path_);
  const std::uint64_t data_offset = sizeof header_bytes + header_bytes;
  try {
    parse_header(header, data_offset, std::filesystem::file_size(path_) - data_offset);
  } catch (const nlohmann::json::exception&) {
    throw unreadable("its header is damaged");
  }
}

void Safetensors::parse_header(const std::string& header, std::uint64_t data_offset,
                               std::uint64_t data_bytes) {
  const auto limit_depth = [this](int depth, auto /*event*/, const auto& /*value*/) {
    if (depth > max_header_depth) {
      throw unreadable("its header is nested too deeply");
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
      throw unreadable(fmt::format("{} lies outside the file", name));
    }
    Tensor tensor{.holds_floats = entry.at("dtype") == "F32",
                  .shape = entry.at("shape").get<TensorShape>(),
                  .offset = data_offset + begin,
                  .bytes = end - begin};
    if (tensor.holds_floats && !is_size_of_floats(tensor.shape, tensor.bytes)) {
      throw unreadable(fmt::format("the size of {} does not fit its shape", name));
    }
    tensors_.emplace(name, std::move(tensor));
  }
}

std::vector<float> Safetensors::read(const std::string& name, const TensorShape& shape) const {
  const Tensor& tensor = find(name);
  if (tensor.shape != shape) {
    throw unreadable(fmt::format("{} has the shape {}, not {}", name, tensor.shape, shape));
  }
  std::vector<float> values(tensor.bytes / sizeof(float));
  read_exactly(file_, tensor.offset, std::as_writable_bytes(std::span(values)), path_);
  return values;
}

void Safetensors::read_row(const std::string& name, std::size_t row,
                           std::span<float> values) const {
  const Tensor& tensor = find(name);
  if (tensor.shape.size() != 2 || row >= tensor.shape[0] || values.size() != tensor.shape[1]) {
    throw unreadable(fmt::format("{} has no row {} of {} values", name, row, values.size()));
  }
  read_exactly(file_, tensor.offset + row * values.size_bytes(), std::as_writable_bytes(values),
               path_);
}

const Safetensors::Tensor& Safetensors::find(const std::string& name) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end()) {
    throw unreadable(fmt::format("it lacks {}", name));
  }
  if (!found->second.holds_floats) {
    throw unreadable(fmt::format("{} does not hold 32-bit floats", name));
  }
  return found->second;
}

Error Safetensors::unreadable(std::string_view cause) const {
  return {ErrorKind::unsupported,
          fmt::format("Cannot use the weights in {}: {}. Replace the file with the maker's.",
                      escape_invalid_utf8(path_.native()), cause)};
}

}  // namespace shoebox
