#include "ingest/decoding_program/pixels/still.h"

#include <algorithm>
#include <atomic>
#include <memory>

#include <fmt/format.h>
#include <turbojpeg.h>
#include <unistd.h>
#include <vips/vips8>

#include "ingest/common/ascii.h"
#include "ingest/decoding_program/jpeg/shrinking.h"
#include "ingest/limits.h"

namespace shoebox {
namespace {

using vips::VImage;
using vips::VSource;

/// libvips tells of truncated pixels only through its log, and from its worker thread.
std::atomic<bool> has_warned = false;

void note_warning(const char* /*domain*/, GLogLevelFlags /*level*/, const char* /*message*/,
                  void* /*data*/) {
  has_warned = true;
}

const char* loader_of(MediaFormat format) {
  switch (format) {
    case MediaFormat::png:
      return "pngload_source";
    case MediaFormat::gif:
      return "gifload_source";
    case MediaFormat::webp:
      return "webpload_source";
    case MediaFormat::tiff:
      return "tiffload_source";
    case MediaFormat::heic:
    case MediaFormat::avif:
      return "heifload_source";
    case MediaFormat::jxl:
      return "jxlload_source";
    default:
      return "jpegload_source";
  }
}

/// Runs `work`, and turns libvips's errors into ours.
auto guarded(const auto& work) {
  vips_error_clear();
  try {
    return work();
  } catch (const vips::VError& error) {
    const std::string_view message = error.what();
    if (holds(ascii_lower(message), "memory")) {
      throw ReadFailure(FileFailure::too_large, "it needs more memory than the decoder may use");
    }
    throw ReadFailure(FileFailure::damaged, fmt::format("its picture is damaged ({})",
                                                        message.substr(0, message.find('\n'))));
  }
}

VSource source_of(const InputFile& file) {
  ::lseek(file.descriptor(), 0, SEEK_SET);
  return VSource::new_from_descriptor(file.descriptor());
}

/// Reads the header; pixels are decoded when they are asked for.
VImage load(const VSource& source, MediaFormat format, vips::VOption* options = VImage::option()) {
  VImage image;
  VImage::call(
      loader_of(format),
      options->set("source", source)->set("access", VIPS_ACCESS_SEQUENTIAL)->set("out", &image));
  return image;
}

std::string_view blob(const VImage& image, const char* name) {
  if (image.get_typeof(name) != VIPS_TYPE_BLOB) {
    return {};
  }
  std::size_t size = 0;
  const void* start = image.get_blob(name, &size);
  return {static_cast<const char*>(start), size};
}

Shape shape_of(const VImage& image, MediaFormat format) {
  const bool is_heif = format == MediaFormat::heic || format == MediaFormat::avif;
  // libheif has applied the container's rotation already, which EXIF only repeats.
  return {image.width(), image.height(),
          is_heif ? Turn{} : turn_of(vips_image_get_orientation(image.get_image()))};
}

void check_size(const VImage& image, MediaFormat format) {
  const bool decodes_by_rows = format == MediaFormat::jpeg || format == MediaFormat::tiff ||
                               format == MediaFormat::webp ||
                               (format == MediaFormat::png && image.get_typeof("interlaced") == 0);
  const std::uint64_t limit = decodes_by_rows ? limits::pixels : limits::pixels_at_once;
  if (static_cast<std::uint64_t>(image.width()) * image.height() > limit) {
    throw ReadFailure(FileFailure::too_large,
                      fmt::format("it has {} x {} pixels, and the limit is {} megapixels",
                                  image.width(), image.height(), limit / 1'000'000));
  }
}

/// The largest of 8, 4, 2 and 1 that leaves enough for all that is made from it.
int shrink_on_load(const VImage& image, Needs needs) {
  // Shrinking on load blurs a little, and would save a small picture almost nothing.
  constexpr std::int64_t small_picture = 1'500'000;
  if (std::int64_t{image.width()} * image.height() <= small_picture) {
    return 1;
  }
  const int shorter = std::min(image.width(), image.height());
  const int longer = std::max(image.width(), image.height());
  int shrink = 8;
  while (shrink > 1 && (shorter / shrink < needs.square_side * 5 / 4 ||
                        longer / shrink < std::max(thumbnail_side, needs.least_picture_side()))) {
    shrink /= 2;
  }
  return shrink;
}

/// An image on its way down, and how many of the file's pixels each of its own stands for.
struct Shrunk {
  VImage image;
  double across = 1;
  double down = 1;
};

// The preview in a HEIC is not used: it is so compressed that it changes what a model sees.
Shrunk load_reduced(const VSource& source, const VImage& whole, MediaFormat format, Needs needs) {
  const int shrink = shrink_on_load(whole, needs);
  if (shrink > 1 && format == MediaFormat::jpeg) {
    const auto factor = static_cast<double>(shrink);
    return {load(source, format, VImage::option()->set("shrink", shrink)), factor, factor};
  }
  if (shrink > 1 && format == MediaFormat::webp) {
    const VImage image = load(source, format, VImage::option()->set("scale", 1.0 / shrink));
    return {image, static_cast<double>(whole.width()) / image.width(),
            static_cast<double>(whole.height()) / image.height()};
  }
  return {whole};
}

VImage on_white(const VImage& image) {
  if (!image.has_alpha()) {
    return image;
  }
  const double white = image.interpretation() == VIPS_INTERPRETATION_CMYK
                           ? 0
                           : vips_interpretation_max_alpha(image.interpretation());
  return image.flatten(VImage::option()->set("background", std::vector{white}));
}

Shrunk box_shrunk(const Shrunk& loaded, Needs needs) {
  const VImage image = on_white(loaded.image);
  const int across = image.width() / reduced_length(image.width(), image.height(), needs);
  const int down = image.height() / reduced_length(image.height(), image.width(), needs);
  return {across > 1 || down > 1 ? image.shrink(across, down) : image, loaded.across * across,
          loaded.down * down};
}

/// Empty for sRGB.
std::string_view other_profile(const VImage& image) {
  const std::string_view profile = blob(image, VIPS_META_ICC_NAME);
  return holds(profile, "sRGB IEC61966-2.1") ? std::string_view() : profile;
}

VImage in_srgb(VImage image) {
  if (!other_profile(image).empty()) {
    try {
      image = image.icc_transform("srgb", VImage::option()->set("embedded", true)->set("depth", 8));
    } catch (const vips::VError&) {
      // A broken profile counts as none.
      vips_error_clear();
    }
  }
  if (image.interpretation() != VIPS_INTERPRETATION_sRGB) {
    image = image.colourspace(VIPS_INTERPRETATION_sRGB);
  }
  if (image.bands() > Picture::channels) {
    image = image.extract_band(0, VImage::option()->set("n", Picture::channels));
  }
  return image.format() == VIPS_FORMAT_UCHAR ? image : image.cast(VIPS_FORMAT_UCHAR);
}

VImage view_of(Picture& picture) {
  return VImage::new_from_memory(picture.bytes.data(), picture.bytes.size(), picture.width,
                                 picture.height, Picture::channels, VIPS_FORMAT_UCHAR);
}

Picture to_picture(const VImage& image) {
  if (image.bands() != Picture::channels) {
    throw ReadFailure(FileFailure::damaged, "its colours are of an unknown kind");
  }
  Picture picture(image.width(), image.height());
  image.write(view_of(picture));
  return picture;
}

/// Empty for a JPEG that libvips must decode.
std::optional<Reduction> reduce_camera_jpeg(std::string_view bytes, const VImage& whole,
                                            Needs needs) {
  const int shrink = shrink_on_load(whole, needs);
  std::optional<Picture> picture = jpeg::decode_shrunk(bytes, shrink);
  if (!picture) {
    return std::nullopt;
  }
  const Coverage extent{static_cast<double>(whole.width()) / shrink / picture->width,
                        static_cast<double>(whole.height()) / shrink / picture->height};
  Reduction reduction{.extent = extent, .shape = shape_of(whole, MediaFormat::jpeg)};
  if (const std::string_view profile = other_profile(whole); profile.empty()) {
    reduction.picture = std::move(*picture);
  } else {
    const VImage image =
        view_of(*picture).copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_sRGB));
    vips_image_set_blob_copy(image.get_image(), VIPS_META_ICC_NAME, profile.data(), profile.size());
    reduction.picture = to_picture(in_srgb(image));
  }
  return reduction;
}

/// `bytes` are those of the source, when they are in memory.
Reduction reduce(const VSource& source, MediaFormat format, Needs needs,
                 std::string_view bytes = {}) {
  Reduction reduction;
  {
    const VImage whole = load(source, format);
    reduction.shape = shape_of(whole, format);
    check_size(whole, format);
    if (format == MediaFormat::jpeg) {
      if (auto quick = reduce_camera_jpeg(bytes, whole, needs)) {
        return std::move(*quick);
      }
    }
    const Shrunk shrunk = box_shrunk(load_reduced(source, whole, format, needs), needs);
    const VImage finished = in_srgb(shrunk.image);
    reduction.extent = {whole.width() / shrunk.across / finished.width(),
                        whole.height() / shrunk.down / finished.height()};
    has_warned = false;
    reduction.picture = to_picture(finished);
  }
  // Loaders give some warnings only as they close.
  reduction.is_damaged = has_warned;
  return reduction;
}

}  // namespace

void start_still_decoders(const char* program) {
  if (VIPS_INIT(program) != 0) {
    throw vips::VError();
  }
  vips_concurrency_set(1);
  vips_cache_set_max(0);
  g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, note_warning, nullptr);
  vips_operation_block_set("VipsForeignLoad", TRUE);
  for (const char* loader : {"Jpeg", "Png", "Nsgif", "Webp", "Tiff", "Heif", "Jxl"}) {
    vips_operation_block_set(fmt::format("VipsForeignLoad{}Source", loader).c_str(), FALSE);
  }
}

StillHeader read_still_header(const InputFile& file, MediaFormat format) {
  return guarded([&] {
    const VImage image = load(source_of(file), format);
    return StillHeader{.shape = shape_of(image, format),
                       .exif = std::string(blob(image, VIPS_META_EXIF_NAME)),
                       .xmp = std::string(blob(image, VIPS_META_XMP_NAME)),
                       .iptc = std::string(blob(image, VIPS_META_IPTC_NAME))};
  });
}

Reduction reduce_still(std::string_view bytes, MediaFormat format, Needs needs) {
  return guarded([&] {
    return reduce(VSource::new_from_memory(bytes.data(), bytes.size()), format, needs, bytes);
  });
}

Reduction reduce_still(const InputFile& file, MediaFormat format, Needs needs) {
  return guarded([&] { return reduce(source_of(file), format, needs); });
}

std::string encode_jpeg(const Picture& picture) {
  constexpr int quality = 75;
  const std::unique_ptr<void, decltype(&tj3Destroy)> codec(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(codec.get(), TJPARAM_QUALITY, quality);
  tj3Set(codec.get(), TJPARAM_SUBSAMP, TJSAMP_420);
  unsigned char* bytes = nullptr;
  std::size_t size = 0;
  const int status = tj3Compress8(codec.get(), picture.bytes.data(), picture.width, 0,
                                  picture.height, TJPF_RGB, &bytes, &size);
  const std::unique_ptr<void, decltype(&tj3Free)> owner(bytes, tj3Free);
  if (status != 0) {
    // Nothing else can be wrong with so small a picture.
    throw std::bad_alloc();
  }
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace shoebox
