#include "ingest/decoding_program/pixels/picture.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>

#include "ingest/decoding_program/pixels/row_mixing.h"

namespace shoebox {
namespace {

Picture with_height(const Picture& source, int height, double extent) {
  Picture target(source.width, height);
  const std::size_t row_bytes = source.row_bytes();
  const double step = source.height * extent / height;
  const double reach = std::max(step, 1.0);
  std::vector<float> weights;
  for (int row = 0; row < height; ++row) {
    const double centre = std::min((row + 0.5) * step, source.height - 0.5);
    const long first = std::max(std::lround(centre - reach), 0L);
    const long end = std::min<long>(std::lround(centre + reach), source.height);
    weights.clear();
    float total = 0;
    for (long tap = first; tap < end; ++tap) {
      weights.push_back(
          static_cast<float>(std::max(1 - std::abs(tap + 0.5 - centre) / reach, 0.0)));
      total += weights.back();
    }
    for (float& weight : weights) {
      weight /= total;
    }
    mix_rows(&source.bytes[first * row_bytes], weights,
             {&target.bytes[row * row_bytes], row_bytes});
  }
  return target;
}

}  // namespace

int reduced_length(int length, int other_length, Needs needs) {
  const auto for_picture = static_cast<int>(std::int64_t{needs.least_picture_side()} * length /
                                            std::max(length, other_length));
  return std::min(length, std::max({3 * needs.square_side, thumbnail_side, for_picture}));
}

Picture resized(const Reduction& reduction, int width, int height) {
  // Whole rows are quick to mix, so columns are mixed as rows too.
  constexpr Turn transpose{.swaps_axes = true};
  const Picture columns =
      turned(with_height(reduction.picture, height, reduction.extent.down), transpose);
  return turned(with_height(columns, width, reduction.extent.across), transpose);
}

Picture turned(Picture picture, Turn turn) {
  if (turn == Turn{}) {
    return picture;
  }
  Picture target = turn.swaps_axes ? Picture(picture.height, picture.width)
                                   : Picture(picture.width, picture.height);
  // How far the source moves for one step across the target, and for one step down it.
  std::ptrdiff_t across = Picture::channels;
  auto down = static_cast<std::ptrdiff_t>(picture.row_bytes());
  if (turn.swaps_axes) {
    std::swap(across, down);
  }
  const std::uint8_t* origin = picture.bytes.data();
  if (turn.mirrors_left_right) {
    origin += across * (target.width - 1);
    across = -across;
  }
  if (turn.mirrors_top_bottom) {
    origin += down * (target.height - 1);
    down = -down;
  }
  // In bands, so that the source's rows which a band reads stay in the cache.
  constexpr int band = 128;
  for (int left = 0; left < target.width; left += band) {
    const int count = std::min(band, target.width - left);
    for (int row = 0; row < target.height; ++row) {
      const std::uint8_t* from = origin + row * down + left * across;
      std::uint8_t* to = &target.bytes[row * target.row_bytes() + left * Picture::channels];
      for (int column = 0; column < count; ++column) {
        std::memcpy(to + column * Picture::channels, from + column * across, Picture::channels);
      }
    }
  }
  return target;
}

}  // namespace shoebox
