#include "ingest/decoding_program/metadata/exif.h"

#include <algorithm>
#include <cmath>

#include <exiv2/exif.hpp>

#include "ingest/common/ascii.h"
#include "ingest/common/dates.h"

namespace shoebox {
namespace {

/// EXIF's tags by Exiv2's keys, without the leading "Exif.".
class Tags {
 public:
  explicit Tags(const Exiv2::ExifData& exif) : exif_(exif) {}

  [[nodiscard]] std::string bytes(const std::string& key) const {
    const Exiv2::Exifdatum* tag = find(key);
    if (tag == nullptr) {
      return {};
    }
    std::string raw(tag->size(), '\0');
    tag->copy(reinterpret_cast<Exiv2::byte*>(raw.data()), Exiv2::bigEndian);
    return raw;
  }

  [[nodiscard]] std::string text(const std::string& key) const { return clean_text(bytes(key)); }

  [[nodiscard]] std::optional<int> integer(const std::string& key) const {
    const Exiv2::Exifdatum* tag = find(key);
    return tag == nullptr ? std::nullopt : std::optional(static_cast<int>(tag->toInt64()));
  }

  /// Degrees or hours, from up to three fractions: wholes, minutes and seconds.
  [[nodiscard]] std::optional<double> sexagesimal(const std::string& key) const {
    const Exiv2::Exifdatum* tag = find(key);
    if (tag == nullptr ||
        (tag->typeId() != Exiv2::unsignedRational && tag->typeId() != Exiv2::signedRational)) {
      return std::nullopt;
    }
    double sum = 0;
    for (std::size_t index = 0; index < std::min<std::size_t>(tag->count(), 3); ++index) {
      const auto [numerator, denominator] = fraction(*tag, index);
      // Some cameras write 0/0 for seconds that they leave out.
      if (denominator == 0 && (index == 0 || numerator != 0)) {
        return std::nullopt;
      }
      sum += denominator == 0 ? 0 : numerator / denominator / std::pow(60, index);
    }
    return sum;
  }

 private:
  static std::pair<double, double> fraction(const Exiv2::Exifdatum& tag, std::size_t index) {
    if (const auto* fractions = dynamic_cast<const Exiv2::URationalValue*>(&tag.value())) {
      return fractions->value_.at(index);
    }
    return tag.toRational(index);
  }

  [[nodiscard]] const Exiv2::Exifdatum* find(const std::string& key) const {
    const Exiv2::ExifKey wanted("Exif." + key);
    const auto found = std::ranges::find_if(exif_, [&](const Exiv2::Exifdatum& tag) {
      return tag.tag() == wanted.tag() && tag.ifdId() == wanted.ifdId() && tag.count() > 0;
    });
    return found == exif_.end() ? nullptr : &*found;
  }

  const Exiv2::ExifData& exif_;
};

void add_date(Statement& statement, const std::string& text, const std::string& offset,
              DateSource source) {
  if (auto date = parse_date(text, source)) {
    if (const auto stated = parse_utc_offset(offset)) {
      date->utc_offset = stated;
    }
    statement.dates.push_back(*date);
  }
}

std::optional<double> read_coordinate(const Tags& tags, const std::string& key) {
  const auto degrees = tags.sexagesimal(key);
  const std::string side = ascii_lower(tags.text(key + "Ref"));
  if (degrees && (side.starts_with('s') || side.starts_with('w'))) {
    return -std::abs(*degrees);
  }
  return degrees;
}

std::optional<std::chrono::sys_seconds> read_gps_time(const Tags& tags) {
  const auto day = parse_date(tags.text("GPSInfo.GPSDateStamp"), DateSource::exif_original);
  const auto hours = tags.sexagesimal("GPSInfo.GPSTimeStamp");
  if (!day || day->kind != ClockKind::local_day || !hours || *hours < 0 || *hours >= 24) {
    return std::nullopt;
  }
  return std::chrono::sys_seconds(day->clock + std::chrono::seconds(std::lround(*hours * 3600)));
}

std::optional<MediaKind> read_kind(const Tags& tags, const std::string& camera) {
  constexpr int apple_panorama = 6;
  constexpr int film_scanner = 1;
  constexpr int print_scanner = 2;
  const std::string comment = tags.bytes("Photo.UserComment");
  if (holds(comment, "Screenshot")) {
    return MediaKind::screenshot;
  }
  if (camera.starts_with("Apple") && tags.integer("Photo.CustomRendered") == apple_panorama) {
    return MediaKind::panorama;
  }
  if (holds(ascii_lower(tags.text("Photo.LensModel")), "front")) {
    return MediaKind::selfie;
  }
  const int source = tags.integer("Photo.FileSource").value_or(0);
  const bool is_scan = source == film_scanner || source == print_scanner ||
                       holds(ascii_lower(camera + tags.text("Image.Software")), "scan");
  return is_scan ? std::optional(MediaKind::scan) : std::nullopt;
}

std::size_t big_endian(std::string_view bytes) {
  std::size_t number = 0;
  for (const char byte : bytes) {
    number = number << 8U | static_cast<unsigned char>(byte);
  }
  return number;
}

/// Exiv2 leaves Apple's maker note as bytes: a header, then a TIFF directory.
std::string apple_content_identifier(std::string_view note) {
  constexpr std::size_t first_entry = 16;
  constexpr std::size_t entry_bytes = 12;
  constexpr std::size_t identifier_tag = 0x11;
  if (!note.starts_with("Apple iOS") || note.size() < first_entry) {
    return {};
  }
  std::string_view entries =
      note.substr(first_entry, big_endian(note.substr(first_entry - 2, 2)) * entry_bytes);
  for (; entries.size() >= entry_bytes; entries.remove_prefix(entry_bytes)) {
    const std::size_t length = big_endian(entries.substr(4, 4));
    const std::size_t start = big_endian(entries.substr(8, 4));
    if (big_endian(entries.substr(0, 2)) == identifier_tag && length > 4 && start < note.size()) {
      return clean_text(note.substr(start, length));
    }
  }
  return {};
}

}  // namespace

Statement read_exif(const Exiv2::ExifData& exif) {
  const Tags tags(exif);
  Statement statement{
      .gps_time = read_gps_time(tags),
      .orientation = tags.integer("Image.Orientation"),
      .captions = {tags.text("Image.ImageDescription")},
      .camera = camera_name(tags.text("Image.Make"), tags.text("Image.Model")),
      .content_identifier = apple_content_identifier(tags.bytes("Photo.MakerNote"))};
  // RAW formats that follow TIFF/EP keep the date in the main directory.
  for (const char* key : {"Photo.DateTimeOriginal", "Image.DateTimeOriginal"}) {
    add_date(statement, tags.text(key), tags.text("Photo.OffsetTimeOriginal"),
             DateSource::exif_original);
  }
  add_date(statement, tags.text("Photo.DateTimeDigitized"), tags.text("Photo.OffsetTimeDigitized"),
           DateSource::exif_digitised);
  statement.set_position(read_coordinate(tags, "GPSInfo.GPSLatitude"),
                         read_coordinate(tags, "GPSInfo.GPSLongitude"), PositionSource::embedded);
  if (const auto rating = tags.integer("Image.Rating"); rating && *rating >= 0 && *rating <= 5) {
    statement.rating = rating;
  }
  statement.kind = read_kind(tags, statement.camera);
  return statement;
}

}  // namespace shoebox
