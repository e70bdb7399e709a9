#include "perceive/faces/sampling.h"

#include <algorithm>
#include <array>
#include <span>

#include <hwy/highway.h>

namespace shoebox {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int whole_share = 256;
/// A vector holds one pixel and a spare value, or one channel of so many pixels.
constexpr int lanes = 4;

/// The two pixels that a sample lies between, and the share of the second.
struct Tap {
  int first = 0;
  int second = 0;
  int share = 0;
};

std::vector<Tap> taps_along(double start, double step, int length) {
  std::vector<Tap> taps;
  for (int sample = 0; sample < window_side && start + sample * step < length; ++sample) {
    const double position = std::clamp(start + (sample + 0.5) * step - 0.5, 0.0, length - 1.0);
    const auto first = static_cast<int>(position);
    taps.push_back({first, std::min(first + 1, length - 1),
                    static_cast<int>((position - first) * whole_share)});
  }
  return taps;
}

void mix_rows(std::uint16_t* __restrict mixed, const std::uint8_t* __restrict upper,
              const std::uint8_t* __restrict lower, std::size_t count, int share) {
  for (std::size_t index = 0; index < count; ++index) {
    mixed[index] = upper[index] * (whole_share - share) + lower[index] * share;
  }
}

/// Where a sample's two pixels start in a mixed row, and what each is multiplied by.
struct ColumnMix {
  int left = 0;
  int right = 0;
  float left_weight = 0;
  float right_weight = 0;
};

/// For a mixed row that starts at the first tap. Those beyond the taps give black.
std::vector<ColumnMix> column_mixes(std::span<const Tap> taps, int count) {
  constexpr float scale = 1.0F / (whole_share * whole_share);
  const auto offset = [&](int pixel) { return (pixel - taps.front().first) * Picture::channels; };
  std::vector<ColumnMix> mixes;
  for (const Tap& tap : taps) {
    mixes.push_back({offset(tap.first), offset(tap.second),
                     scale * static_cast<float>(whole_share - tap.share),
                     scale * static_cast<float>(tap.share)});
  }
  mixes.resize(count);
  return mixes;
}

void mix_columns(float* blue, const std::uint16_t* row, std::span<const ColumnMix> mixes,
                 std::size_t plane_size) {
  const hn::FixedTag<float, lanes> floats;
  const hn::FixedTag<std::int32_t, lanes> integers;
  const hn::FixedTag<std::uint16_t, lanes> levels;
  const auto weighted = [&](int offset, float weight) {
    const auto pixel = hn::PromoteTo(integers, hn::LoadU(levels, row + offset));
    return hn::Mul(hn::ConvertTo(floats, pixel), hn::Set(floats, weight));
  };
  for (std::size_t start = 0; start < mixes.size(); start += lanes) {
    const auto sample = [&](std::size_t index) {
      const ColumnMix& mix = mixes[start + index];
      return hn::Add(weighted(mix.left, mix.left_weight), weighted(mix.right, mix.right_weight));
    };
    std::array<float, lanes * lanes> by_channel;
    hn::StoreInterleaved4(sample(0), sample(1), sample(2), sample(3), floats, by_channel.data());
    for (int channel = 0; channel < Picture::channels; ++channel) {
      float* const plane = blue + (Picture::channels - 1 - channel) * plane_size;
      hn::StoreU(hn::LoadU(floats, &by_channel[channel * lanes]), floats, plane + start);
    }
  }
}

}  // namespace

void sample_window(const Picture& picture, const Window& window, int side_multiple,
                   FloatTensor& input) {
  const std::vector<Tap> columns = taps_along(window.corner.across, window.step, picture.width);
  const std::vector<Tap> rows = taps_along(window.corner.down, window.step, picture.height);
  const auto padded = [&](const std::vector<Tap>& taps) {
    const int count = std::max(1, static_cast<int>(taps.size()));
    return (count + side_multiple - 1) / side_multiple * side_multiple;
  };
  const int width = padded(columns);
  const int height = padded(rows);
  const std::size_t plane_size = static_cast<std::size_t>(width) * height;
  input.shape = {1, Picture::channels, height, width};
  input.values.resize(Picture::channels * plane_size);
  if (columns.empty()) {
    std::ranges::fill(input.values, 0);
    return;
  }

  const std::vector<ColumnMix> mixes = column_mixes(columns, width);
  const std::size_t covered = mixes[columns.size() - 1].right + Picture::channels;
  const auto covered_part = [&](int row) {
    return &picture.bytes[row * picture.row_bytes() + columns.front().first * Picture::channels];
  };
  std::vector<std::uint16_t> mixed(covered + lanes);
  for (std::size_t index = 0; index < static_cast<std::size_t>(height); ++index) {
    if (index < rows.size()) {
      const Tap& row = rows[index];
      mix_rows(mixed.data(), covered_part(row.first), covered_part(row.second), covered, row.share);
    } else {
      std::ranges::fill(mixed, 0);
    }
    mix_columns(&input.values[index * width], mixed.data(), mixes, plane_size);
  }
}

}  // namespace shoebox
