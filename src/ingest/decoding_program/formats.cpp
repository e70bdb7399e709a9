#include "ingest/decoding_program/formats.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "ingest/common/ascii.h"
#include "ingest/decoding_program/pixels/raw.h"

namespace shoebox {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  MediaFormat format;
};

constexpr auto signatures = std::to_array<Signature>({
    {0, "\xff\xd8\xff", MediaFormat::jpeg},
    {0, "\x89PNG\r\n", MediaFormat::png},
    {0, "GIF87a", MediaFormat::gif},
    {0, "GIF89a", MediaFormat::gif},
    {8, "WEBPVP8", MediaFormat::webp},
    {0, "\xff\x0a", MediaFormat::jxl},
    {4, "JXL \r\n", MediaFormat::jxl},
    {0, "II*\0"sv, MediaFormat::tiff},
    {0, "MM\0*"sv, MediaFormat::tiff},
    {0, "II+\0"sv, MediaFormat::tiff},
    {0, "MM\0+"sv, MediaFormat::tiff},
    {6, "HEAPCCDR", MediaFormat::raw},  // Canon CRW
    {4, "ftypcrx ", MediaFormat::raw},  // Canon CR3
    {0, "FUJIFILM", MediaFormat::raw},
    {0, "IIRO", MediaFormat::raw},  // Olympus
    {0, "IIRS", MediaFormat::raw},
    {0, "MMOR", MediaFormat::raw},
    {0, "IIU\0"sv, MediaFormat::raw},  // Panasonic
    {0, "\0MRM"sv, MediaFormat::raw},  // Minolta
    {8, "AVI LIST", MediaFormat::video},
    {0, "\x1a\x45\xdf\xa3", MediaFormat::video},  // Matroska and WebM
    {0, "\0\0\1\xba"sv, MediaFormat::video},      // MPEG program stream
    {0, "\0\0\1\xb3"sv, MediaFormat::video},      // MPEG video alone
    {0, "\x30\x26\xb2\x75", MediaFormat::video},  // Windows Media
    {0, "FLV\1", MediaFormat::video},
});

std::string_view part(std::string_view head, std::size_t offset, std::size_t length) {
  return head.substr(std::min(offset, head.size()), length);
}

/// HEIC, AVIF, MP4 and QuickTime are all made of boxes; the first lists the brands.
std::optional<MediaFormat> boxed_format(std::string_view head) {
  const std::string_view first_box = part(head, 4, 4);
  if (head.starts_with('\0') && is_one_of(first_box, {"moov", "wide", "free", "skip", "pnot"})) {
    return MediaFormat::video;
  }
  if (first_box != "ftyp") {
    return first_box == "mdat" ? std::optional(MediaFormat::video) : std::nullopt;
  }
  const std::string_view brands = part(head, 0, static_cast<unsigned char>(head[3]));
  if (holds_any(brands, {"avif", "avis"})) {
    return MediaFormat::avif;
  }
  return holds_any(brands, {"heic", "heix", "mif1", "msf1"}) ? MediaFormat::heic
                                                             : MediaFormat::video;
}

bool is_transport_stream(std::string_view head, std::size_t packet_bytes) {
  constexpr std::size_t payload_bytes = 188;
  constexpr std::string_view sync = "G";
  return std::ranges::all_of(std::array{0, 1, 2, 3, 4}, [&](std::size_t packet) {
    return part(head, (packet + 1) * packet_bytes - payload_bytes, 1) == sync;
  });
}

std::optional<MediaFormat> format_of_head(std::string_view head) {
  for (const auto& [offset, bytes, format] : signatures) {
    if (part(head, offset, bytes.size()) == bytes) {
      return format;
    }
  }
  if (is_transport_stream(head, 188) || is_transport_stream(head, 192)) {
    return MediaFormat::video;
  }
  return boxed_format(head);
}

}  // namespace

MediaFormat format_of(const InputFile& file) {
  std::array<char, 1024> buffer{};
  const std::string_view head = file.read(0, buffer);
  const auto format = format_of_head(head);
  if (!format) {
    throw ReadFailure(FileFailure::not_media, head.empty()
                                                  ? "it is empty"
                                                  : "it is not a photo or video of a known format");
  }
  // Most RAW formats are TIFF on the outside.
  return *format == MediaFormat::tiff && is_raw(file) ? MediaFormat::raw : *format;
}

}  // namespace shoebox
