#include "ingest/decoding_program/metadata/video_tags.h"

#include <cmath>

#include "ingest/common/dates.h"

namespace shoebox {
namespace {

std::string first_tag(const VideoTags& tags, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const auto found = tags.find(name); found != tags.end()) {
      return clean_text(found->second);
    }
  }
  return {};
}

void add_video_date(Statement& statement, const std::string& text, DateSource source) {
  auto date = parse_date(text, source);
  if (!date) {
    return;
  }
  // Here "Z" says that the time is UTC, not that the camera was in Greenwich.
  if (text.ends_with('Z') && date->kind == ClockKind::local) {
    date->kind = ClockKind::utc;
    date->utc_offset.reset();
  }
  statement.dates.push_back(*date);
}

/// One signed number of ISO 6709, where minutes and seconds may follow the degrees' digits.
std::optional<double> take_coordinate(std::string_view& text, std::size_t degree_digits) {
  const std::size_t digits = text.find_first_not_of("0123456789", 1) - 1;
  const std::optional<double> number = take_decimal(text);
  if (!number || (digits != degree_digits + 2 && digits != degree_digits + 4)) {
    return number;
  }
  double rest = std::abs(*number);
  double fraction = 0;
  for (std::size_t left = digits; left > degree_digits; left -= 2) {
    fraction = (fraction + std::fmod(rest, 100)) / 60;
    rest = std::floor(rest / 100);
  }
  return std::copysign(rest + fraction, *number);
}

}  // namespace

Statement read_video_tags(const VideoTags& tags) {
  Statement statement{
      .captions = {first_tag(tags, {"com.apple.quicktime.description", "description"})},
      .camera = camera_name(
          first_tag(tags, {"com.apple.quicktime.make", "com.android.manufacturer", "make"}),
          first_tag(tags, {"com.apple.quicktime.model", "com.android.model", "model"})),
      .kind = MediaKind::video,
      .content_identifier = first_tag(tags, {"com.apple.quicktime.content.identifier"})};
  add_video_date(statement, first_tag(tags, {"com.apple.quicktime.creationdate"}),
                 DateSource::apple_video);
  add_video_date(statement, first_tag(tags, {"creation_time"}), DateSource::video_container);

  const std::string location =
      first_tag(tags, {"com.apple.quicktime.location.iso6709", "location"});
  std::string_view rest = location;
  const auto latitude = take_coordinate(rest, 2);
  statement.set_position(latitude, take_coordinate(rest, 3), PositionSource::embedded);
  return statement;
}

}  // namespace shoebox
