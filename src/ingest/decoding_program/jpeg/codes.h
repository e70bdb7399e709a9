#pragma once

#include <array>
#include <cstdint>

#include "ingest/decoding_program/jpeg/layout.h"

namespace shoebox::jpeg {

/// Far enough to leave any block, and to be told from a run of zeros that overshoots it.
inline constexpr int end_of_block = 128;

/// One symbol of a block, with the bits of its value.
struct Coefficient {
  /// From 1 to BitReader::most_bits.
  std::uint8_t bits = 1;
  /// How far along the zigzag it lies from the one before. By default it overshoots.
  std::uint8_t advance = block_size;
  std::int16_t value = 0;
};

/// Decodes one coefficient at a time.
class Code {
 public:
  enum class Kind { dc, ac };

  /// `lengths` must be from a Layout.
  Code(const CodeLengths& lengths, Kind kind);

  /// From the highest bits. A block's first coefficient advances by nothing. Bits that are no code
  /// give the default.
  [[nodiscard]] Coefficient decode(std::uint64_t bits) const {
    Symbol symbol = short_symbols_[bits >> (64 - short_bits)];
    if (symbol.code_bits == 0) [[unlikely]] {
      symbol = long_symbol(bits);
    }
    // A value whose first bit is zero is negative, and counts up from the least of its size.
    const std::uint64_t rest = bits << symbol.code_bits;
    const auto stated = static_cast<int>(rest >> 1 >> (63 - symbol.value_bits));
    const int is_negative = static_cast<int>(~rest >> 63);
    return {static_cast<std::uint8_t>(symbol.code_bits + symbol.value_bits), symbol.advance,
            static_cast<std::int16_t>(stated - ((is_negative << symbol.value_bits) - is_negative))};
  }

 private:
  static constexpr int short_bits = 9;

  struct alignas(4) Symbol {
    std::uint8_t code_bits = 0;
    std::uint8_t value_bits = 0;
    std::uint8_t advance = block_size;
  };

  /// The codes of one length are consecutive numbers.
  struct Range {
    unsigned first_code = 0;
    unsigned count = 0;
    unsigned first_symbol = 0;
  };

  static Symbol symbol_of(int code_bits, int stated, Kind kind);

  [[nodiscard]] Symbol long_symbol(std::uint64_t bits) const {
    for (int length = short_bits + 1; length <= longest_code; ++length) {
      const Range& range = ranges_[length];
      const unsigned offset = static_cast<unsigned>(bits >> (64 - length)) - range.first_code;
      if (offset < range.count) {
        return symbols_[range.first_symbol + offset];
      }
    }
    return {.code_bits = 1};
  }

  std::array<Symbol, 1 << short_bits> short_symbols_;
  std::array<Range, longest_code + 1> ranges_;
  std::array<Symbol, most_symbols> symbols_;
};

/// Up to two coefficients. When there is one, it is the second.
struct alignas(8) Pair {
  std::uint8_t bits = 0;
  /// By default it overshoots, which says that the table does not know these bits.
  std::uint8_t first_advance = block_size;
  std::uint8_t second_advance = 0;
  std::int16_t first_value = 0;
  std::int16_t second_value = 0;

  static Pair of_one(Coefficient only) { return {only.bits, 0, only.advance, 0, only.value}; }
};

/// Decoding waits on one look-up after another, so each gives two short coefficients at once.
class PairTable {
 public:
  explicit PairTable(const Code& ac_code);

  [[nodiscard]] const Pair& look_up(std::uint64_t bits) const {
    return pairs_[bits >> (64 - index_bits)];
  }

 private:
  /// A wider table finds more pairs, but leaves the fastest cache.
  static constexpr int index_bits = 11;

  std::array<Pair, 1 << index_bits> pairs_;
};

}  // namespace shoebox::jpeg
