#include "models/weights/packed_file.h"

#include <cstdint>
#include <cstring>

#include <xxhash.h>

#include "models/arithmetic/buffer.h"
#include "models/cache_folder.h"

namespace shoebox {
namespace {

std::size_t whole_lines(std::size_t bytes) {
  return (bytes + cache_line_bytes - 1) / cache_line_bytes * cache_line_bytes;
}

void append_number(std::string& contents, std::uint64_t number) {
  contents.append(reinterpret_cast<const char*>(&number), sizeof number);
}

std::uint64_t read_number(std::span<const std::byte> bytes) {
  std::uint64_t number = 0;
  std::memcpy(&number, bytes.data(), sizeof number);
  return number;
}

}  // namespace

void PackWriter::add_bytes(std::span<const std::byte> bytes) {
  append_number(contents_, bytes.size());
  contents_.resize(whole_lines(contents_.size()));
  contents_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  contents_.resize(whole_lines(contents_.size()));
}

void PackWriter::save(const std::filesystem::path& path) && {
  append_number(contents_, XXH3_64bits(contents_.data(), contents_.size()));
  make_room_for(path);
  write_file_atomically(path, contents_);
}

std::optional<MappedFile> map_packed_file(const std::filesystem::path& path) {
  MappedFile file;
  try {
    file = MappedFile(path);
  } catch (const Error&) {
    return std::nullopt;
  }
  const auto bytes = file.bytes();
  if (bytes.size() < sizeof(std::uint64_t)) {
    return std::nullopt;
  }
  // Cheap enough for every start, since it also brings in pages that are about to be needed.
  const std::size_t checked = bytes.size() - sizeof(std::uint64_t);
  if (XXH3_64bits(bytes.data(), checked) != read_number(bytes.subspan(checked))) {
    return std::nullopt;
  }
  return file;
}

std::span<const std::byte> PackReader::next_bytes() {
  if (rest_.size() < cache_line_bytes ||
      read_number(rest_) > (rest_.size() / cache_line_bytes - 1) * cache_line_bytes) {
    throw std::logic_error("read more arrays than were packed");
  }
  const auto bytes = rest_.subspan(cache_line_bytes, read_number(rest_));
  rest_ = rest_.subspan(cache_line_bytes + whole_lines(bytes.size()));
  return bytes;
}

}  // namespace shoebox
