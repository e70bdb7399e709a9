#include "ingest/decoding_program/jpeg/scan.h"

namespace shoebox::jpeg {

std::optional<Scan> read_scan(std::string_view bytes) {
  constexpr std::uint8_t escape = 0xff;
  constexpr std::size_t first_restart = 0xd0;
  constexpr std::size_t restart_markers = 8;
  constexpr std::uint8_t end_of_image = 0xd9;
  // A stretch holds a unit or more, and 200 megapixels have 3 million units at the most.
  constexpr std::size_t most_stretches = 4'000'000;

  Scan scan{std::make_unique_for_overwrite<std::uint8_t[]>(bytes.size() + Scan::padding)};
  std::size_t size = 0;
  while (scan.stretch_ends.size() < most_stretches) {
    const std::size_t plain = bytes.find(static_cast<char>(escape));
    if (plain == std::string_view::npos || plain + 1 == bytes.size()) {
      break;
    }
    std::memcpy(&scan.bytes[size], bytes.data(), plain);
    size += plain;
    const auto marker = static_cast<std::uint8_t>(bytes[plain + 1]);
    bytes.remove_prefix(plain + 2);
    if (marker == 0) {
      scan.bytes[size++] = escape;
    } else if (marker == first_restart + scan.stretch_ends.size() % restart_markers) {
      scan.stretch_ends.push_back(size);
    } else if (marker == end_of_image) {
      scan.stretch_ends.push_back(size);
      std::memset(&scan.bytes[size], 0, Scan::padding);
      return scan;
    } else {
      break;
    }
  }
  return std::nullopt;
}

}  // namespace shoebox::jpeg
