#include "ingest/decoding_program/metadata/xmp.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <exiv2/error.hpp>
#include <exiv2/value.hpp>
#include <exiv2/xmp_exiv2.hpp>
#include <fmt/format.h>

#include "ingest/common/ascii.h"
#include "ingest/common/dates.h"
#include "ingest/limits.h"

namespace shoebox {
namespace {

/// XMP's properties by Exiv2's keys, without the leading "Xmp.".
class Properties {
 public:
  explicit Properties(const Exiv2::XmpData& xmp) {
    for (const Exiv2::Xmpdatum& datum : xmp) {
      values_.try_emplace(datum.key().substr(std::string_view("Xmp.").size()), &datum.value());
    }
  }

  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }

  /// A list's entries; a text's translations, the default first; or a plain value alone.
  [[nodiscard]] std::vector<std::string> texts(const std::string& key) const {
    const auto found = values_.find(key);
    if (found == values_.end()) {
      return {};
    }
    std::vector<std::string> texts;
    if (const auto* translated = dynamic_cast<const Exiv2::LangAltValue*>(found->second)) {
      for (const auto& [language, text] : translated->value_) {
        texts.insert(language == "x-default" ? texts.begin() : texts.end(), text);
      }
    } else if (const auto* list = dynamic_cast<const Exiv2::XmpArrayValue*>(found->second)) {
      for (std::size_t index = 0; index < std::min(list->count(), limits::list_length); ++index) {
        texts.push_back(list->toString(index));
      }
    } else if (const auto* plain = dynamic_cast<const Exiv2::XmpTextValue*>(found->second)) {
      texts.push_back(plain->value_);
    }
    return texts;
  }

  [[nodiscard]] std::string text(const std::string& key) const {
    const std::vector<std::string> all = texts(key);
    return all.empty() ? std::string() : clean_text(all.front());
  }

  [[nodiscard]] std::optional<double> number(const std::string& key) const {
    const std::string written = text(key);
    std::string_view rest = written;
    return take_decimal(rest);
  }

 private:
  std::map<std::string, const Exiv2::Value*> values_;
};

/// "38,43.338N", "38,43,20N" or "-9.1393".
std::optional<double> parse_coordinate(std::string_view text) {
  const std::optional<double> whole = take_decimal(text);
  if (!whole) {
    return std::nullopt;
  }
  double degrees = std::abs(*whole);
  for (const double parts_per_degree : {60.0, 3600.0}) {
    if (text.starts_with(',')) {
      text.remove_prefix(1);
      degrees += take_decimal(text).value_or(0) / parts_per_degree;
    }
  }
  return std::signbit(*whole) || holds_any(text, {"S", "W", "s", "w"}) ? -degrees : degrees;
}

/// The part of the box that lies in the picture, if any does.
std::optional<Box> clipped(const Box& box) {
  const double left = std::max(box.left, 0.0);
  const double top = std::max(box.top, 0.0);
  const Box inside{left, top, std::min(box.left + box.width, 1.0) - left,
                   std::min(box.top + box.height, 1.0) - top};
  return inside.width > 0 && inside.height > 0 ? std::optional(inside) : std::nullopt;
}

std::optional<Box> mwg_box(const Properties& properties, const std::string& region) {
  const auto part = [&](const char* name) {
    return properties.number(region + "/mwg-rs:Area/stArea:" + name).value_or(0);
  };
  return clipped({part("x") - part("w") / 2, part("y") - part("h") / 2, part("w"), part("h")});
}

/// "left, top, width, height"
std::optional<Box> microsoft_box(std::string_view text) {
  std::array<double, 4> numbers{};
  for (double& number : numbers) {
    number = take_decimal(text).value_or(0);
    text.remove_prefix(text.starts_with(',') ? 1 : 0);
  }
  return clipped({numbers[0], numbers[1], numbers[2], numbers[3]});
}

std::vector<std::string> entries_of(const Properties& properties, std::string_view list) {
  std::vector<std::string> keys;
  while (keys.size() < limits::list_length) {
    std::string key = fmt::format("{}[{}]", list, keys.size() + 1);
    if (!properties.has(key)) {
      break;
    }
    keys.push_back(std::move(key));
  }
  return keys;
}

std::optional<std::vector<NamedFace>> read_faces(const Properties& properties) {
  const std::string mwg_list = "mwg-rs.Regions/mwg-rs:RegionList";
  const std::string microsoft_list = "MP.RegionInfo/MPRI:Regions";
  if (!properties.has(mwg_list) && !properties.has(microsoft_list)) {
    return std::nullopt;
  }
  std::vector<NamedFace> faces;
  const auto add = [&](std::string name, std::optional<Box> box) {
    if (!name.empty() && std::ranges::find(faces, name, &NamedFace::name) == faces.end()) {
      faces.push_back({std::move(name), box});
    }
  };
  const std::vector<std::string> mwg_regions = entries_of(properties, mwg_list);
  for (const std::string& region : mwg_regions) {
    if (ascii_lower(properties.text(region + "/mwg-rs:Type")) == "face") {
      add(properties.text(region + "/mwg-rs:Name"), mwg_box(properties, region));
    }
  }
  if (mwg_regions.empty()) {
    for (const std::string& region : entries_of(properties, microsoft_list)) {
      add(properties.text(region + "/MPReg:PersonDisplayName"),
          microsoft_box(properties.text(region + "/MPReg:Rectangle")));
    }
  }
  return faces;
}

void read_dates(const Properties& properties, XmpHome home, Statement& statement) {
  const DateSource source =
      home == XmpHome::sidecar ? DateSource::sidecar : DateSource::xmp_original;
  statement.add_date(properties.text("exif.DateTimeOriginal"), source);
  statement.add_date(properties.text("photoshop.DateCreated"), source);
  if (home == XmpHome::embedded) {
    statement.add_date(properties.text("xmp.CreateDate"), DateSource::xmp_digitised);
    statement.add_date(properties.text("exif.DateTimeDigitized"), DateSource::xmp_digitised);
  }
  const auto gps = parse_date(properties.text("exif.GPSTimeStamp"), source);
  if (gps && gps->kind == ClockKind::local) {
    statement.gps_time =
        std::chrono::sys_seconds(gps->clock - gps->utc_offset.value_or(std::chrono::minutes(0)));
  }
}

std::optional<MediaKind> read_kind(const Properties& properties) {
  if (properties.text("exif.UserComment") == "Screenshot") {
    return MediaKind::screenshot;
  }
  return properties.has("GPano.ProjectionType") ? std::optional(MediaKind::panorama) : std::nullopt;
}

std::optional<int> whole_number(std::optional<double> number, int least, int most) {
  return number && *number >= least && *number <= most ? std::optional(static_cast<int>(*number))
                                                       : std::nullopt;
}

}  // namespace

Statement read_xmp(const Exiv2::XmpData& xmp, XmpHome home) {
  const Properties properties(xmp);
  Statement statement{
      .orientation = whole_number(properties.number("tiff.Orientation"), 1, 8),
      .captions = properties.texts("dc.description"),
      .faces = read_faces(properties),
      .camera = camera_name(properties.text("tiff.Make"), properties.text("tiff.Model")),
      .rating = whole_number(properties.number("xmp.Rating"), -1, 5),
      .kind = read_kind(properties)};
  read_dates(properties, home, statement);
  statement.set_position(
      parse_coordinate(properties.text("exif.GPSLatitude") +
                       properties.text("exif.GPSLatitudeRef")),
      parse_coordinate(properties.text("exif.GPSLongitude") +
                       properties.text("exif.GPSLongitudeRef")),
      home == XmpHome::sidecar ? PositionSource::sidecar : PositionSource::embedded);
  if (properties.has("dc.subject")) {
    statement.keywords.emplace();
  }
  for (const std::string& keyword : properties.texts("dc.subject")) {
    statement.add_keyword(keyword);
  }
  return statement;
}

std::optional<Statement> read_xmp(const std::string& packet, XmpHome home) {
  Exiv2::XmpData xmp;
  try {
    if (Exiv2::XmpParser::decode(xmp, packet) != 0 || xmp.empty()) {
      return std::nullopt;
    }
  } catch (const Exiv2::Error&) {
    return std::nullopt;
  }
  return read_xmp(xmp, home);
}

}  // namespace shoebox
