#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace shoebox::jpeg {

/// A scan's coded bits, without the markers and the escapes that the file has among them.
struct Scan {
  /// So many zeros follow the last stretch that a unit which starts inside it ends inside them.
  static constexpr std::size_t padding = 4096;

  std::unique_ptr<std::uint8_t[]> bytes;
  /// Where each stretch between restarts ends, and the next one starts.
  std::vector<std::size_t> stretch_ends;
};

/// Empty unless the restarts are in order and the picture ends after this scan.
std::optional<Scan> read_scan(std::string_view bytes);

/// Checks no bounds: see Scan::padding.
class BitReader {
 public:
  /// For one skip(). At least as many can then be peeked at.
  static constexpr int most_bits = 27;

  BitReader(const std::uint8_t* bytes, std::size_t start)
      : bytes_(bytes), position_(8 * start), ahead_(load()) {}

  /// The next bit is the highest.
  [[nodiscard]] std::uint64_t peek() const { return ahead_; }

  /// Loads from the old position, so that the load need not wait for `count` to be looked up.
  void skip(unsigned count) {
    ahead_ = load() << count;
    position_ += count;
  }

  [[nodiscard]] std::size_t bytes_touched() const { return (position_ + 7) / 8; }

 private:
  [[nodiscard]] std::uint64_t load() const {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes_ + position_ / 8, sizeof word);
    if constexpr (std::endian::native == std::endian::little) {
      word = __builtin_bswap64(word);
    }
    return word << position_ % 8;
  }

  const std::uint8_t* bytes_;
  std::size_t position_;
  std::uint64_t ahead_;
};

}  // namespace shoebox::jpeg
