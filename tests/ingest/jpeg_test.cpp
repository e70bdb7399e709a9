#include <cmath>
#include <memory>
#include <random>

#include <gtest/gtest.h>
#include <turbojpeg.h>

#include "ingest/decoding_program/jpeg/shrinking.h"

namespace shoebox {
namespace {

using Codec = std::unique_ptr<void, decltype(&tj3Destroy)>;
/// Parameters of libjpeg-turbo, and their values.
using JpegOptions = std::vector<std::pair<TJPARAM, int>>;

/// Slow waves of colour under grey grain, never so bright or dark as to be clipped.
Picture grainy_picture(int width, int height, int grain, std::mt19937& random) {
  Picture picture(width, height);
  std::uint8_t* next = picture.bytes.data();
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      const int noise = static_cast<int>(random() % (2 * grain + 1)) - grain;
      for (const double phase : {column / 23.0, row / 19.0, (column + row) / 31.0}) {
        *next++ = static_cast<std::uint8_t>(128 + noise + 30 * std::sin(phase));
      }
    }
  }
  return picture;
}

std::string compressed(const Picture& picture, const JpegOptions& options = {}) {
  const Codec codec(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(codec.get(), TJPARAM_QUALITY, 90);
  tj3Set(codec.get(), TJPARAM_SUBSAMP, TJSAMP_420);
  for (const auto& [parameter, value] : options) {
    EXPECT_EQ(tj3Set(codec.get(), parameter, value), 0);
  }
  unsigned char* bytes = nullptr;
  std::size_t size = 0;
  EXPECT_EQ(tj3Compress8(codec.get(), picture.bytes.data(), picture.width, 0, picture.height,
                         TJPF_RGB, &bytes, &size),
            0);
  const std::unique_ptr<void, decltype(&tj3Free)> owner(bytes, tj3Free);
  return {reinterpret_cast<const char*>(bytes), size};
}

/// At full size, with each colour sample repeated. Empty after any warning.
std::optional<Picture> decompressed(const std::string& file) {
  const Codec codec(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
  tj3Set(codec.get(), TJPARAM_FASTUPSAMPLE, 1);
  if (tj3DecompressHeader(codec.get(), bytes, file.size()) != 0) {
    return std::nullopt;
  }
  Picture picture(tj3Get(codec.get(), TJPARAM_JPEGWIDTH), tj3Get(codec.get(), TJPARAM_JPEGHEIGHT));
  if (tj3Decompress8(codec.get(), bytes, file.size(), picture.bytes.data(), 0, TJPF_RGB) != 0) {
    return std::nullopt;
  }
  return picture;
}

/// Between a pixel of `shrunk` and the mean of those of `whole` that it stands for.
double largest_difference(const Picture& shrunk, const Picture& whole, int shrink) {
  double largest = 0;
  for (std::size_t index = 0; index < shrunk.bytes.size(); ++index) {
    const std::size_t row = index / shrunk.row_bytes();
    const std::size_t column = index % shrunk.row_bytes() / 3;
    const std::uint8_t* corner =
        &whole.bytes[(row * whole.row_bytes() + column * 3) * shrink + index % 3];
    double sum = 0;
    for (int pixel = 0; pixel < shrink * shrink; ++pixel) {
      const std::size_t offset = pixel / shrink * whole.row_bytes() + pixel % shrink * 3;
      sum += corner[offset];
    }
    largest = std::max(largest, std::abs(sum / (shrink * shrink) - shrunk.bytes[index]));
  }
  return largest;
}

TEST(ShrunkJpeg, IsTheMeanOfTheLibrarysFullDecode) {
  std::mt19937 random(1);
  const auto one_of = [&](const std::vector<int>& values) {
    return values[random() % values.size()];
  };
  for (int trial = 0; trial < 150; ++trial) {
    SCOPED_TRACE(trial);
    const int width = 8 + static_cast<int>(random() % 90);
    const int height = 8 + static_cast<int>(random() % 60);
    const Picture picture = grainy_picture(width, height, one_of({0, 4, 45}), random);
    const std::string file = compressed(
        picture, {{TJPARAM_SUBSAMP, one_of({TJSAMP_420, TJSAMP_422, TJSAMP_440, TJSAMP_444})},
                  {TJPARAM_QUALITY, one_of({40, 85, 95, 100})},
                  {TJPARAM_OPTIMIZE, one_of({0, 1})},
                  {TJPARAM_RESTARTBLOCKS, one_of({0, 0, 1, 5})}});
    const Picture whole = decompressed(file).value();
    for (const int shrink : {2, 4, 8}) {
      const std::optional<Picture> shrunk = jpeg::decode_shrunk(file + "a trailer", shrink);
      ASSERT_TRUE(shrunk);
      ASSERT_EQ(shrunk->width, width / shrink);
      ASSERT_EQ(shrunk->height, height / shrink);
      // Each decoder rounds Y, Cb and Cr, and then the colours.
      ASSERT_LE(largest_difference(*shrunk, whole, shrink), 3.5) << shrink;
    }
  }
}

TEST(ShrunkJpeg, LeavesOtherKindsToTheLibrary) {
  std::mt19937 random(2);
  const Picture picture = grainy_picture(64, 48, 10, random);
  for (const auto& option : JpegOptions{{TJPARAM_PROGRESSIVE, 1},
                                        {TJPARAM_ARITHMETIC, 1},
                                        {TJPARAM_SUBSAMP, TJSAMP_GRAY},
                                        {TJPARAM_SUBSAMP, TJSAMP_411},
                                        {TJPARAM_COLORSPACE, TJCS_RGB}}) {
    EXPECT_FALSE(jpeg::decode_shrunk(compressed(picture, {option}), 4)) << option.first;
  }
  EXPECT_FALSE(jpeg::decode_shrunk(compressed(picture), 1));
}

TEST(ShrunkJpeg, LeavesEveryTruncatedFileToTheLibrary) {
  std::mt19937 random(3);
  const std::string file = compressed(grainy_picture(40, 24, 10, random));
  for (std::size_t size = 0; size < file.size(); ++size) {
    EXPECT_FALSE(jpeg::decode_shrunk(file.substr(0, size), 4)) << size;
  }
  EXPECT_FALSE(jpeg::decode_shrunk(file.substr(0, file.size() - 20) + "\xff\xd9", 4));
}

TEST(ShrunkJpeg, LeavesAnImpossibleCodeToTheLibraryEvenIfTheScanAvoidsIt) {
  std::mt19937 random(5);
  std::string file = compressed(grainy_picture(40, 24, 10, random));
  // The standard's first code ends with one code each of 8 and 9 bits. Now both have 8.
  const std::size_t counts = file.find("\xff\xc4") + 5;
  ASSERT_EQ(file.substr(counts + 7, 2), "\1\1");
  file[counts + 7] = 2;
  file[counts + 8] = 0;
  EXPECT_FALSE(decompressed(file));
  EXPECT_FALSE(jpeg::decode_shrunk(file, 4));
}

TEST(ShrunkJpeg, SurvivesDamageAndHidesNoneInTheScanThatTheLibraryNotices) {
  std::mt19937 random(4);
  const Picture picture = grainy_picture(56, 40, 20, random);
  int refusals = 0;
  for (const int units_between_restarts : {0, 2}) {
    const std::string sound =
        compressed(picture, {{TJPARAM_RESTARTBLOCKS, units_between_restarts}});
    for (int trial = 0; trial < 2000; ++trial) {
      std::string file = sound;
      const std::size_t place = random() % file.size();
      file[place] = static_cast<char>(random());
      if (!jpeg::decode_shrunk(file, 2 << trial % 3)) {
        ++refusals;
      } else if (place > sound.find("\xff\xda")) {
        EXPECT_TRUE(decompressed(file)) << trial;
      }
    }
  }
  EXPECT_GT(refusals, 1000);
}

}  // namespace
}  // namespace shoebox
