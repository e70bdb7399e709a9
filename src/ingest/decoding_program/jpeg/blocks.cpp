// Highway compiles this file once for each instruction set, and picks one at run time.
#include "ingest/decoding_program/jpeg/blocks.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ingest/decoding_program/jpeg/blocks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shoebox::jpeg::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// The pixels of one block, which stay in registers.
template <int Columns, int Rows>
class BlockSum {
 public:
  explicit BlockSum(const float* patterns) : patterns_(patterns) {
    constexpr float middle_grey = 128;
    HWY_UNROLL(16)
    for (std::size_t part = 0; part < parts; ++part) {
      sums_[part] = hn::Set(floats, middle_grey);
    }
  }

  /// The end of a block has an index beyond it, and no value.
  HWY_INLINE void add(unsigned index, int value) {
    const float* pattern = patterns_ + index % block_size * length;
    const auto weight = hn::Set(floats, static_cast<float>(value));
    HWY_UNROLL(16)
    for (std::size_t part = 0; part < parts; ++part) {
      sums_[part] = hn::MulAdd(weight, hn::LoadU(floats, pattern + part * lanes), sums_[part]);
    }
  }

  HWY_INLINE void store(std::uint8_t* pixels, std::size_t stride) const {
    const hn::Rebind<std::uint8_t, Floats> bytes;
    std::array<std::uint8_t, length> levels;
    HWY_UNROLL(16)
    for (std::size_t part = 0; part < parts; ++part) {
      hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(sums_[part])), bytes, &levels[part * lanes]);
    }
    HWY_UNROLL(8)
    for (int row = 0; row < Rows; ++row) {
      std::memcpy(pixels + row * stride, &levels[row * Columns], Columns);
    }
  }

 private:
  static constexpr std::size_t length = std::max(Columns * Rows, BlockReader::shortest_pattern);
  using Floats = hn::CappedTag<float, length>;
  static constexpr Floats floats{};
  static constexpr std::size_t lanes = hn::MaxLanes(floats);
  static constexpr std::size_t parts = length / lanes;

  const float* patterns_;
  hn::Vec<Floats> sums_[parts];
};

template <int Columns, int Rows>
HWY_FLATTEN bool read_block(BlockReader& reader, BitReader& shared_bits, std::uint8_t* pixels,
                            std::size_t stride) {
  constexpr unsigned last = block_size - 1;
  BitReader bits = shared_bits;
  BlockSum<Columns, Rows> sum(reader.patterns.data());

  const Coefficient first = reader.dc_code.decode(bits.peek());
  bits.skip(first.bits);
  reader.last_dc = static_cast<std::int16_t>(reader.last_dc + first.value);
  sum.add(0, reader.last_dc);

  unsigned index = first.advance;
  while (index < last) {
    const Pair& pair = reader.pairs.look_up(bits.peek());
    // After a block's last coefficient, the other half of a pair would be the next block's bits.
    if (const unsigned between = index + pair.first_advance; between < last) [[likely]] {
      bits.skip(pair.bits);
      index = between + pair.second_advance;
      sum.add(between, pair.first_value);
      sum.add(index, pair.second_value);
    } else {
      const Coefficient single = reader.ac_code.decode(bits.peek());
      bits.skip(single.bits);
      index += single.advance;
      sum.add(index, single.value);
    }
  }
  shared_bits = bits;
  sum.store(pixels, stride);
  return index >= end_of_block || index == last;
}

template <int Side>
BlockReader::Kernel kernel_within(int columns, int rows) {
  if constexpr (Side > 1) {
    if (std::max(columns, rows) < Side) {
      return kernel_within<Side / 2>(columns, rows);
    }
    if (columns != rows) {
      return columns < rows ? read_block<Side / 2, Side> : read_block<Side, Side / 2>;
    }
  }
  return read_block<Side, Side>;
}

BlockReader::Kernel kernel_for(int columns, int rows) {
  return kernel_within<block_side>(columns, rows);
}

/// JFIF's formula, in sixteenths of a level.
void convert_row(const std::array<const std::uint8_t*, 3>& rows, std::size_t count,
                 std::uint8_t* rgb) {
  const hn::CappedTag<std::int16_t, colour_overrun> words;
  const hn::Rebind<std::uint8_t, decltype(words)> bytes;
  const auto [brightness, blueness, redness] = rows;
  const auto load = [&](const std::uint8_t* levels)
                        HWY_ATTR { return hn::PromoteTo(words, hn::LoadU(bytes, levels)); };
  const auto centred = [&](const std::uint8_t* levels) HWY_ATTR {
    return hn::ShiftLeft<7>(hn::Sub(load(levels), hn::Set(words, 128)));
  };
  const auto times = [&](auto colour, double factor) HWY_ATTR {
    return hn::MulFixedPoint15(colour, hn::Set(words, static_cast<std::int16_t>(factor * 4096)));
  };
  for (std::size_t start = 0; start < count; start += hn::Lanes(words)) {
    const auto grey = hn::Add(hn::ShiftLeft<4>(load(brightness + start)), hn::Set(words, 8));
    const auto level = [&](auto difference) HWY_ATTR {
      return hn::DemoteTo(bytes, hn::ShiftRight<4>(hn::Add(grey, difference)));
    };
    const auto blue = centred(blueness + start);
    const auto red = centred(redness + start);
    hn::StoreInterleaved3(level(times(red, 1.402)),
                          level(hn::Add(times(blue, -0.344136), times(red, -0.714136))),
                          level(times(blue, 1.772)), bytes, rgb + 3 * start);
  }
}

}  // namespace shoebox::jpeg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoebox::jpeg {
namespace {

/// The mean of a wave of the cosine transform over one of a side's equal parts.
double mean_of_wave(int frequency, int part, int parts) {
  const int samples = block_side / parts;
  double sum = 0;
  for (int sample = part * samples; sample < (part + 1) * samples; ++sample) {
    sum += std::cos((sample + 0.5) * frequency * std::numbers::pi / block_side);
  }
  return sum / samples * std::sqrt((frequency == 0 ? 1.0 : 2.0) / block_side);
}

using Waves = std::array<std::array<double, block_side>, block_side>;

Waves waves_in(int parts) {
  Waves waves{};
  for (int frequency = 0; frequency < block_side; ++frequency) {
    for (int part = 0; part < parts; ++part) {
      waves[frequency][part] = mean_of_wave(frequency, part, parts);
    }
  }
  return waves;
}

std::vector<float> patterns_of(std::string_view steps, int columns, int rows) {
  const Waves waves_across = waves_in(columns);
  const Waves waves_down = waves_in(rows);
  const int length = std::max(columns * rows, BlockReader::shortest_pattern);
  std::vector<float> patterns(block_size * length);
  int index = 0;
  // The zigzag goes down the odd diagonals and up the even ones.
  for (int diagonal = 0; diagonal < 2 * block_side - 1; ++diagonal) {
    for (int along = 0; along <= diagonal; ++along) {
      const int down = diagonal % 2 == 1 ? along : diagonal - along;
      const int across = diagonal - down;
      if (std::max(across, down) >= block_side) {
        continue;
      }
      const int step = static_cast<std::uint8_t>(steps[index]);
      for (int pixel = 0; pixel < columns * rows; ++pixel) {
        patterns[index * length + pixel] = static_cast<float>(
            step * waves_across[across][pixel % columns] * waves_down[down][pixel / columns]);
      }
      ++index;
    }
  }
  return patterns;
}

}  // namespace

HWY_EXPORT(kernel_for);
HWY_EXPORT(convert_row);

BlockReader::BlockReader(const Component& component, int columns, int rows)
    : dc_code(component.dc_code, Code::Kind::dc),
      ac_code(component.ac_code, Code::Kind::ac),
      pairs(ac_code),
      patterns(patterns_of(component.steps, columns, rows)),
      kernel(HWY_DYNAMIC_DISPATCH(kernel_for)(columns, rows)) {}

void convert_to_rgb(const std::array<const std::uint8_t*, 3>& rows, std::size_t count,
                    std::uint8_t* rgb) {
  HWY_DYNAMIC_DISPATCH(convert_row)(rows, count, rgb);
}

}  // namespace shoebox::jpeg
#endif
