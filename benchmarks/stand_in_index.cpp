// Indexes as Shoebox does, but with a trivial model, so that scaling.py can follow its memory.
//   stand_in_index LIBRARY FOLDER
#include <cstdio>

#include "indexing/picture_model.h"

namespace shoebox {
namespace {

constexpr int stand_in_side = 16;
constexpr int stand_in_dimensions = stand_in_side * stand_in_side * 3;
const IndexOptions options{.skips_faces = true, .skips_ocr = true};

Embedding take_pixels(std::span<const std::uint8_t> pixels) {
  return {pixels.begin(), pixels.end()};
}

/// Its vectors are as long as the real model's.
PictureModel stand_in_model(const ModelSettings& /*settings*/) {
  return {.name = "stand-in",
          .dimensions = stand_in_dimensions,
          .picture_side = stand_in_side,
          .make_embedder = [] { return EmbedPicture(take_pixels); }};
}

}  // namespace
}  // namespace shoebox

int main(int count, char** words) {
  if (count != 3) {
    std::fputs("Usage: stand_in_index LIBRARY FOLDER\n", stderr);
    return 2;
  }
  try {
    shoebox::index_with(shoebox::stand_in_model, words[1], {words[2]}, shoebox::options);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
  return 0;
}
