#include "ingest/decoding_program/jpeg/codes.h"

#include <algorithm>

#include "ingest/decoding_program/jpeg/scan.h"

namespace shoebox::jpeg {

Code::Symbol Code::symbol_of(int code_bits, int stated, Kind kind) {
  constexpr int zeros_in_longest_run = 15;
  const int zeros = stated >> 4;
  const int value_bits = stated & 15;
  Symbol symbol{.code_bits = static_cast<std::uint8_t>(code_bits)};
  if (value_bits > BitReader::most_bits - longest_code) {
    return symbol;
  }
  symbol.value_bits = value_bits;
  if (kind == Kind::dc) {
    symbol.advance = 0;
  } else if (value_bits > 0 || zeros == zeros_in_longest_run) {
    symbol.advance = zeros + 1;
  } else {
    symbol.advance = end_of_block;
  }
  return symbol;
}

Code::Code(const CodeLengths& lengths, Kind kind) {
  unsigned code = 0;
  unsigned next_symbol = 0;
  for (int length = 1; length <= longest_code; ++length, code *= 2) {
    const unsigned count = static_cast<std::uint8_t>(lengths.counts[length - 1]);
    ranges_[length] = {code, count, next_symbol};
    for (unsigned index = 0; index < count; ++index, ++code, ++next_symbol) {
      const auto stated = static_cast<std::uint8_t>(lengths.symbols[next_symbol]);
      symbols_[next_symbol] = symbol_of(length, stated, kind);
      if (const int spare_bits = short_bits - length; spare_bits >= 0) {
        std::fill_n(&short_symbols_[code << spare_bits], 1 << spare_bits, symbols_[next_symbol]);
      }
    }
  }
}

PairTable::PairTable(const Code& ac_code) {
  const auto fits = [](Coefficient coefficient, int room) {
    return coefficient.bits <= room && coefficient.advance != Coefficient{}.advance;
  };
  for (std::uint64_t index = 0; index < pairs_.size(); ++index) {
    const std::uint64_t bits = index << (64 - index_bits);
    const Coefficient first = ac_code.decode(bits);
    if (!fits(first, index_bits)) {
      continue;
    }
    const Coefficient second = ac_code.decode(bits << first.bits);
    if (first.advance != end_of_block && fits(second, index_bits - first.bits)) {
      pairs_[index] = {static_cast<std::uint8_t>(first.bits + second.bits), first.advance,
                       second.advance, first.value, second.value};
    } else {
      pairs_[index] = Pair::of_one(first);
    }
  }
}

}  // namespace shoebox::jpeg
