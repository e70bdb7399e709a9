#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "records/position.h"

// Makes the photos and videos that tests read. Link shoebox_test_photos.

namespace shoebox::testing {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
};

inline constexpr Colour red{220, 30, 30};
inline constexpr Colour green{30, 180, 30};
inline constexpr Colour blue{30, 30, 220};
inline constexpr Colour yellow{240, 220, 30};
inline constexpr Colour white{255, 255, 255};

/// Names and values, in the order in which they are written.
using Tags = std::vector<std::pair<std::string, std::string>>;

/// Equal descriptions give equal bytes, so vary something to get photos that are not copies.
struct TestPhoto {
  /// Of the upright picture.
  int width = 160;
  int height = 120;
  /// One colour fills the picture. More make a grid two wide, row by row.
  std::vector<Colour> colours = {red, green, blue, yellow};
  /// Instead of colours: width x height sRGB pixels of three bytes, or four with alpha.
  std::vector<std::uint8_t> pixels;
  /// Instead of colours: an image file, squashed to the size.
  std::filesystem::path source;

  /// Local time, as "2021-07-14 16:20:05". Empty for none.
  std::string taken;
  /// As "+02:00". Empty for none.
  std::string utc_offset;
  std::optional<Position> position;
  /// As in EXIF. The pixels are stored turned, so that the picture is upright once it is applied.
  int orientation = 1;
  /// More metadata, by Exiv2's keys: {"Xmp.dc.description", "First day of school"}.
  Tags tags;

  /// A built-in profile of libvips to convert to and embed: "p3" or "cmyk".
  std::string profile;
  /// "jpg", "png", "webp", "tif", "heic", "avif" or "jxl". By default, the path's extension.
  std::string format;
};

/// Creates the folders on the way. Throws when it cannot write.
void write_photo(const std::filesystem::path& path, const TestPhoto& photo = {});

struct TestVideo {
  /// As stored, before the rotation.
  int width = 160;
  int height = 120;
  /// Each fills the picture for a second.
  std::vector<Colour> colours = {red, green, blue};
  /// Degrees anticlockwise that a player turns it by.
  int rotation = 0;
  /// The container's, by FFmpeg's names: {"creation_time", "2021-07-14T14:20:05Z"}.
  Tags tags;
};

/// The extension chooses the container: mp4, mov, avi or mkv.
void write_video(const std::filesystem::path& path, const TestVideo& video = {});

}  // namespace shoebox::testing
