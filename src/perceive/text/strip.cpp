#include "perceive/text/strip.h"

#include <algorithm>
#include <cstdint>

namespace shoebox::text {
namespace {

/// Positions between pixels are counted in so many parts.
constexpr int parts = 256;

/// Blue, green and red in 20 bits each, so that one multiplication serves all three.
using Colour = std::uint64_t;
constexpr int channel_bits = 20;
constexpr Colour each_channel = 1 | Colour{1} << channel_bits | Colour{1} << 2 * channel_bits;

/// Each way, for one pixel. The sum of more would overflow a channel.
constexpr int most_samples = 64;

Colour colour_of(const std::uint8_t* pixel) {
  return pixel[2] | Colour{pixel[1]} << channel_bits | Colour{pixel[0]} << 2 * channel_bits;
}

Colour blend(Colour first, Colour second, unsigned share) {
  const Colour sum = first * (parts - share) + second * share + each_channel * (parts / 2);
  return sum / parts & each_channel * 0xFF;
}

/// The colour between the four nearest pixels. The picture's edge goes on for ever.
Colour colour_at(const Picture& picture, Point point) {
  const auto in_parts = [](float position, int side) {
    return std::clamp(static_cast<int>((position - 0.5F) * parts), 0, (side - 1) * parts);
  };
  const unsigned across = in_parts(point.across, picture.width);
  const unsigned down = in_parts(point.down, picture.height);
  const auto column = static_cast<int>(across / parts);
  const auto row = static_cast<int>(down / parts);
  const std::uint8_t* const upper =
      &picture.bytes[row * picture.row_bytes() + column * Picture::channels];
  const std::uint8_t* const lower = upper + (row + 1 < picture.height ? picture.row_bytes() : 0);
  const int right = column + 1 < picture.width ? Picture::channels : 0;
  return blend(blend(colour_of(upper), colour_of(upper + right), across % parts),
               blend(colour_of(lower), colour_of(lower + right), across % parts), down % parts);
}

}  // namespace

FloatTensor rectify(const Picture& picture, const Strip& strip, int width, int height) {
  // Shrinking averages several samples each way, so that no thin stroke falls between them.
  const int samples =
      std::clamp(static_cast<int>(std::lround(strip.height / height)), 1, most_samples);
  const Point step_along = strip.direction * (strip.length / (width * samples));
  const Point step_down = strip.direction.turned() * (strip.height / (height * samples));
  const Point first = strip.centre - step_along * ((width * samples - 1) / 2.0F) -
                      step_down * ((height * samples - 1) / 2.0F);

  const std::size_t area = static_cast<std::size_t>(width) * height;
  FloatTensor planes{{1, Picture::channels, height, width},
                     std::vector<float>(area * Picture::channels)};
  const float scale = 2 / (255.0F * samples * samples);
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      Colour sum = 0;
      for (int down = row * samples; down < (row + 1) * samples; ++down) {
        for (int along = column * samples; along < (column + 1) * samples; ++along) {
          sum += colour_at(picture, first + step_along * along + step_down * down);
        }
      }
      for (int plane = 0; plane < Picture::channels; ++plane) {
        planes.values[plane * area + row * width + column] =
            static_cast<int>(sum % (1 << channel_bits)) * scale - 1;
        sum >>= channel_bits;
      }
    }
  }
  return planes;
}

}  // namespace shoebox::text
