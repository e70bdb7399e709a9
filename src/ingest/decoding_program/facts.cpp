#include "ingest/decoding_program/facts.h"

#include <algorithm>
#include <utility>

#include "ingest/decoding_program/formats.h"
#include "ingest/decoding_program/metadata/embedded.h"
#include "ingest/decoding_program/metadata/sidecars.h"
#include "ingest/decoding_program/metadata/video_tags.h"
#include "ingest/decoding_program/pixels/raw.h"

namespace shoebox {
namespace {

/// What the file itself says.
struct Headers {
  Shape shape;
  std::chrono::milliseconds duration{};
  Statement statement;
};

/// A damaged header leaves the file an item, with a warning.
template <typename Read>
auto unless_damaged(std::vector<std::string>& warnings, const Read& read) -> decltype(read()) {
  try {
    return read();
  } catch (const ReadFailure& failure) {
    if (failure.failure() != FileFailure::damaged && failure.failure() != FileFailure::too_large) {
      throw;
    }
    warnings.push_back(std::string("Its size is unknown: ") + clean_text(failure.what()) + ".");
    return {};
  }
}

Statement read_embedded(const InputFile& file, const StillHeader& header,
                        std::vector<std::string>& warnings) {
  EmbeddedMetadata metadata = read_embedded_metadata(file, header);
  if (metadata.is_damaged) {
    warnings.emplace_back("Some of its metadata is damaged, and was ignored.");
  }
  return std::move(metadata.statement);
}

Headers read_headers(const InputFile& file, MediaFormat format,
                     std::vector<std::string>& warnings) {
  if (format == MediaFormat::video) {
    const VideoHeader header = unless_damaged(warnings, [&] { return read_video_header(file); });
    return {header.shape, header.duration, read_video_tags(header.tags)};
  }
  if (format == MediaFormat::raw) {
    const RawHeader header = unless_damaged(warnings, [&] { return read_raw_header(file); });
    Statement statement = read_embedded(file, {}, warnings);
    // LibRaw's date may be that of the last change, so it serves only where Exiv2 reads nothing.
    if (statement.camera.empty() && statement.dates.empty()) {
      statement.fall_back_on(header.statement);
    }
    return {.shape = header.shape, .statement = std::move(statement)};
  }
  const StillHeader header =
      unless_damaged(warnings, [&] { return read_still_header(file, format); });
  return {.shape = header.shape, .statement = read_embedded(file, header, warnings)};
}

/// The XMP sidecar beats the file, which beats Takeout, but for Takeout's caption.
Statement merge(Statement sidecar, const Statement& embedded, Statement takeout) {
  sidecar.fall_back_on({.captions = std::exchange(takeout.captions, {})});
  sidecar.fall_back_on(embedded);
  for (const std::string& keyword : takeout.keywords.value_or(std::vector<std::string>())) {
    sidecar.add_keyword(keyword);
  }
  sidecar.fall_back_on(takeout);
  std::ranges::stable_sort(sidecar.dates, {}, &DateClaim::source);
  return sidecar;
}

bool is_turned_by_container(MediaFormat format) {
  return format == MediaFormat::heic || format == MediaFormat::avif || format == MediaFormat::video;
}

/// Wider than any sensor, and yet from a camera.
bool is_panorama(const Details& details) {
  constexpr double least_aspect = 2.5;
  return !details.camera.empty() && details.height > 0 &&
         details.width >= least_aspect * details.height;
}

void set_geometry(Details& details, const Headers& headers,
                  std::optional<int> sidecar_orientation) {
  Turn turn = headers.shape.turn;
  if (!is_turned_by_container(details.format) && sidecar_orientation &&
      turn_of(*sidecar_orientation) != turn) {
    details.sidecar_orientation = sidecar_orientation;
    turn = turn_of(*sidecar_orientation);
  }
  details.width = turn.swaps_axes ? headers.shape.height : headers.shape.width;
  details.height = turn.swaps_axes ? headers.shape.width : headers.shape.height;

  // libheif hides the container's rotation, but EXIF repeats it.
  if (details.format == MediaFormat::heic || details.format == MediaFormat::avif) {
    turn = turn_of(headers.statement.orientation.value_or(1));
  }
  for (NamedFace& face : details.faces) {
    if (face.box) {
      face.box = turned(*face.box, turn);
    }
  }
}

}  // namespace

FileFacts read_facts(const Job& job) {
  const InputFile file(job.path);
  const MediaFormat format = format_of(file);
  std::vector<std::string> warnings;
  const Headers headers = read_headers(file, format, warnings);
  const Statement sidecar = read_xmp_sidecar(job.xmp_sidecars, warnings);
  Statement all =
      merge(sidecar, headers.statement, read_takeout_sidecar(job.takeout_sidecars, warnings));

  Details details{.format = format,
                  .duration = headers.duration,
                  .caption = first_real_caption(all.captions),
                  .keywords = all.keywords.value_or(std::vector<std::string>()),
                  .faces = all.faces.value_or(std::vector<NamedFace>()),
                  .camera = all.camera,
                  .rating = all.rating.value_or(0),
                  .is_favourite = all.is_favourite};
  set_geometry(details, headers, sidecar.orientation);
  details.kind = headers.statement.kind.value_or(
      all.kind.value_or(is_panorama(details) ? MediaKind::panorama : MediaKind::photo));
  return {.details = std::move(details),
          .dates = std::move(all.dates),
          .gps_time = all.gps_time,
          .position = all.position,
          .content_identifier = std::move(all.content_identifier),
          .warnings = std::move(warnings)};
}

}  // namespace shoebox
