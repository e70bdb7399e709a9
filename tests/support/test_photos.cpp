#include "support/test_photos.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include <exiv2/exif.hpp>
#include <exiv2/image.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <vips/vips8>

#include "base/files.h"

namespace shoebox::testing {
namespace {

using vips::VImage;

struct Metadata {
  Exiv2::ExifData exif;
  Exiv2::IptcData iptc;
  Exiv2::XmpData xmp;
};

std::vector<std::uint8_t> paint_grid(const TestPhoto& photo) {
  const int count = static_cast<int>(photo.colours.size());
  const int columns = std::min(count, 2);
  const int rows = count / columns;
  std::vector<std::uint8_t> pixels;
  for (int row = 0; row < photo.height; ++row) {
    for (int column = 0; column < photo.width; ++column) {
      const Colour colour =
          photo.colours[row * rows / photo.height * columns + column * columns / photo.width];
      pixels.insert(pixels.end(), {colour.red, colour.green, colour.blue});
    }
  }
  return pixels;
}

VImage upright_picture(const TestPhoto& photo) {
  if (!photo.source.empty()) {
    return VImage::thumbnail(
               photo.source.c_str(), photo.width,
               VImage::option()->set("height", photo.height)->set("size", VIPS_SIZE_FORCE))
        .copy_memory();
  }
  auto pixels = photo.pixels.empty() ? paint_grid(photo) : photo.pixels;
  const int bands = static_cast<int>(pixels.size()) / (photo.width * photo.height);
  return VImage::new_from_memory_copy(pixels.data(), pixels.size(), photo.width, photo.height,
                                      bands, VIPS_FORMAT_UCHAR)
      .copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_sRGB));
}

VImage stored_picture(const TestPhoto& photo) {
  constexpr std::array inverse_orientations = {1, 1, 2, 3, 4, 5, 8, 7, 6};
  VImage picture = upright_picture(photo).copy();
  picture.set(VIPS_META_ORIENTATION, inverse_orientations.at(photo.orientation));
  picture = picture.autorot();
  if (!photo.profile.empty()) {
    picture = picture.icc_transform(photo.profile.c_str(),
                                    VImage::option()->set("input_profile", "srgb"));
  }
  return picture.copy();
}

void add_coordinate(Tags& tags, const std::string& key, double degrees, const char* side) {
  tags.emplace_back(key, fmt::format("{}/1000000 0/1 0/1", std::lround(std::abs(degrees) * 1e6)));
  tags.emplace_back(key + "Ref", side);
}

Tags all_tags(const TestPhoto& photo) {
  Tags tags = {{"Exif.Image.Orientation", std::to_string(photo.orientation)}};
  if (!photo.taken.empty()) {
    std::string taken = photo.taken;
    std::ranges::replace(taken, '-', ':');
    std::ranges::replace(taken, 'T', ' ');
    tags.emplace_back("Exif.Photo.DateTimeOriginal", taken);
  }
  if (!photo.utc_offset.empty()) {
    tags.emplace_back("Exif.Photo.OffsetTimeOriginal", photo.utc_offset);
  }
  if (photo.position) {
    const auto [latitude, longitude] = *photo.position;
    add_coordinate(tags, "Exif.GPSInfo.GPSLatitude", latitude, latitude < 0 ? "S" : "N");
    add_coordinate(tags, "Exif.GPSInfo.GPSLongitude", longitude, longitude < 0 ? "W" : "E");
  }
  tags.insert(tags.end(), photo.tags.begin(), photo.tags.end());
  return tags;
}

Metadata metadata_of(const TestPhoto& photo) {
  Metadata metadata;
  for (const auto& [key, value] : all_tags(photo)) {
    if (key.starts_with("Exif.")) {
      metadata.exif[key] = value;
    } else if (key.starts_with("Iptc.")) {
      Exiv2::Iptcdatum datum{Exiv2::IptcKey(key)};
      datum.setValue(value);
      metadata.iptc.add(datum);
    } else {
      metadata.xmp[key] = value;
    }
  }
  return metadata;
}

std::string encode(const VImage& picture, const std::string& suffix) {
  void* start = nullptr;
  std::size_t size = 0;
  picture.write_to_buffer(suffix.c_str(), &start, &size);
  std::string bytes(static_cast<const char*>(start), size);
  g_free(start);
  return bytes;
}

/// For the formats that Exiv2 cannot write.
std::string encode_with_vips_metadata(const TestPhoto& photo, const std::string& format) {
  Metadata metadata = metadata_of(photo);
  // JPEG XL keeps its orientation outside EXIF, where libvips cannot write it.
  VImage picture = format == "jxl" ? upright_picture(photo).copy() : stored_picture(photo);
  picture.set(VIPS_META_ORIENTATION, photo.orientation);

  Exiv2::Blob exif;
  Exiv2::ExifParser::encode(exif, Exiv2::littleEndian, metadata.exif);
  exif.insert(exif.begin(), {'E', 'x', 'i', 'f', 0, 0});
  vips_image_set_blob_copy(picture.get_image(), VIPS_META_EXIF_NAME, exif.data(), exif.size());
  if (std::string xmp; Exiv2::XmpParser::encode(xmp, metadata.xmp) == 0 && !xmp.empty()) {
    vips_image_set_blob_copy(picture.get_image(), VIPS_META_XMP_NAME, xmp.data(), xmp.size());
  }
  // Saving drops each EXIF tag that is not also a field of the image, and loading makes those.
  const std::string carrier = encode(VImage::black(1, 1), ".jpg[keep=none]");
  const auto tagged = Exiv2::ImageFactory::open(
      reinterpret_cast<const Exiv2::byte*>(carrier.data()), carrier.size());
  tagged->setExifData(metadata.exif);
  tagged->writeMetadata();
  const VImage fields = VImage::new_from_buffer(tagged->io().mmap(), tagged->io().size(), "");
  gchar** names = vips_image_get_fields(fields.get_image());
  for (gchar** name = names; *name != nullptr; ++name) {
    if (std::string_view(*name).starts_with("exif-ifd")) {
      picture.set(*name, fields.get_string(*name));
    }
  }
  g_strfreev(names);
  return encode(picture, fmt::format(".{}[effort=1,Q=90]", format));
}

std::string encode_with_exiv2_metadata(const TestPhoto& photo, const std::string& format) {
  const std::string plain =
      encode(stored_picture(photo),
             fmt::format(".{}[keep=icc{}]", format, format == "png" ? "" : ",Q=92"));
  const auto file =
      Exiv2::ImageFactory::open(reinterpret_cast<const Exiv2::byte*>(plain.data()), plain.size());
  file->readMetadata();
  const Metadata metadata = metadata_of(photo);
  for (const Exiv2::Exifdatum& datum : metadata.exif) {
    file->exifData()[datum.key()] = datum;
  }
  if (!metadata.iptc.empty()) {
    file->setIptcData(metadata.iptc);
  }
  file->setXmpData(metadata.xmp);
  file->writeMetadata();
  return {reinterpret_cast<const char*>(file->io().mmap()), file->io().size()};
}

}  // namespace

void write_photo(const std::filesystem::path& path, const TestPhoto& photo) {
  static const bool has_started = VIPS_INIT("shoebox-tests") == 0;
  if (!has_started) {
    throw std::runtime_error(vips_error_buffer());
  }
  vips_cache_set_max(0);
  std::string format = photo.format.empty() ? path.extension().native().substr(1) : photo.format;
  std::ranges::transform(format, format.begin(), g_ascii_tolower);
  const std::string bytes = format == "heic" || format == "avif" || format == "jxl"
                                ? encode_with_vips_metadata(photo, format)
                                : encode_with_exiv2_metadata(photo, format);
  std::filesystem::create_directories(path.parent_path());
  write_all(open_file(path, O_WRONLY | O_CREAT | O_TRUNC), bytes, path);
}

}  // namespace shoebox::testing
