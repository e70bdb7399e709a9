#include "fuzz/jpeg.h"

#include <memory>
#include <stdexcept>
#include <string>

#include <turbojpeg.h>

#include "ingest/decoding_program/jpeg/shrinking.h"

namespace shoebox::testing {
namespace {

constexpr int greatest_shrink = 8;

void require_library_to_agree(std::string_view file, const Picture& smallest) {
  const std::unique_ptr<void, decltype(&tj3Destroy)> codec(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
  if (tj3DecompressHeader(codec.get(), bytes, file.size()) != 0) {
    // The decoding program has the library read the headers first.
    return;
  }
  if (tj3Get(codec.get(), TJPARAM_JPEGWIDTH) / greatest_shrink != smallest.width ||
      tj3Get(codec.get(), TJPARAM_JPEGHEIGHT) / greatest_shrink != smallest.height ||
      tj3Get(codec.get(), TJPARAM_COLORSPACE) != TJCS_YCbCr) {
    throw std::logic_error("libjpeg-turbo reads another size or colour space");
  }
  tj3SetScalingFactor(codec.get(), {1, greatest_shrink});
  // The library rounds its sides up.
  Picture picture(smallest.width + 1, smallest.height + 1);
  if (tj3Decompress8(codec.get(), bytes, file.size(), picture.bytes.data(), 0, TJPF_RGB) != 0) {
    throw std::logic_error(std::string("libjpeg-turbo says: ") + tj3GetErrorStr(codec.get()));
  }
}

}  // namespace

bool shrinks_jpeg(std::string_view bytes) {
  std::optional<Picture> picture;
  for (int shrink = 2; shrink <= greatest_shrink; shrink *= 2) {
    picture = jpeg::decode_shrunk(bytes, shrink);
    if (picture && picture->bytes.size() != picture->row_bytes() * picture->height) {
      throw std::logic_error("the picture lacks some of its rows");
    }
  }
  if (picture) {
    require_library_to_agree(bytes, *picture);
  }
  return picture.has_value();
}

}  // namespace shoebox::testing
