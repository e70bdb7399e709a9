#include "ingest/decoding_program/metadata/statement.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/utf8.h"
#include "ingest/common/ascii.h"
#include "ingest/common/dates.h"
#include "ingest/limits.h"

namespace shoebox {
namespace {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

bool is_utf8(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    if (!next_character(text, offset)) {
      return false;
    }
  }
  return true;
}

bool is_boilerplate(std::string_view caption) {
  const std::string text = ascii_lower(caption);
  // "OLYMPUS DIGITAL CAMERA", but not a sentence that ends in those words.
  const bool is_shouted =
      std::ranges::none_of(caption, [](char letter) { return letter >= 'a' && letter <= 'z'; });
  return (is_shouted &&
          (text.ends_with("digital camera") || text.ends_with("digital still camera"))) ||
         text.starts_with("<digimax") || text.starts_with("<samsung") ||
         text.starts_with("<kenox") || text.starts_with("dcim\\") || text.starts_with("dcim/") ||
         is_one_of(text,
                   {"sony dsc", "samsung", "samsung csc", "samsung camera pictures", "minolta dsc",
                    "digital camera", "digital stillcamera", "exif_jpeg_picture", "exif_jpeg_420",
                    "exif_jpeg_422", "default", "oplus_32", "oplus_0",
                    // Huawei's names for its shooting modes.
                    "dav", "cof", "mde", "sdr", "smart", "rhdr", "rbt", "ptr", "edf", "oznor"});
}

template <typename Value>
void fill(std::optional<Value>& value, const std::optional<Value>& lower) {
  if (!value) {
    value = lower;
  }
}

void fill(std::string& text, const std::string& lower) {
  if (text.empty()) {
    text = lower;
  }
}

}  // namespace

void Statement::add_date(std::string_view text, DateSource source) {
  if (const auto date = parse_date(trimmed(text), source)) {
    dates.push_back(*date);
  }
}

void Statement::set_position(std::optional<double> latitude, std::optional<double> longitude,
                             PositionSource source) {
  if (latitude && longitude && std::abs(*latitude) <= 90 && std::abs(*longitude) <= 180 &&
      (*latitude != 0 || *longitude != 0)) {
    // Adding zero turns "0 degrees west" from -0 into 0.
    position = RecordedPosition{{*latitude + 0.0, *longitude + 0.0}, source};
  }
}

void Statement::add_keyword(std::string_view text) {
  std::string keyword = clean_text(text);
  if (keyword.empty()) {
    return;
  }
  auto& list = keywords ? *keywords : keywords.emplace();
  if (list.size() < limits::list_length && std::ranges::find(list, keyword) == list.end()) {
    list.push_back(std::move(keyword));
  }
}

void Statement::fall_back_on(const Statement& lower) {
  dates.insert(dates.end(), lower.dates.begin(), lower.dates.end());
  captions.insert(captions.end(), lower.captions.begin(), lower.captions.end());
  fill(gps_time, lower.gps_time);
  fill(position, lower.position);
  fill(orientation, lower.orientation);
  fill(keywords, lower.keywords);
  fill(faces, lower.faces);
  fill(camera, lower.camera);
  fill(rating, lower.rating);
  fill(kind, lower.kind);
  fill(content_identifier, lower.content_identifier);
  is_favourite = is_favourite || lower.is_favourite;
}

std::string clean_text(std::string_view bytes) {
  bytes = trimmed(bytes.substr(0, bytes.find('\0')));
  const bool is_latin1 = !is_utf8(bytes);
  std::string text;
  for (std::size_t offset = 0; offset < bytes.size() && text.size() < limits::text_bytes;) {
    const char32_t character =
        is_latin1 ? static_cast<unsigned char>(bytes[offset++]) : *next_character(bytes, offset);
    // Control characters could drive the terminal that shows the text.
    const bool is_control = character < U' ' || (character >= 0x7f && character < 0xa0);
    append_character(text, is_control && character != U'\n' ? U' ' : character);
  }
  return std::string(trimmed(text));
}

std::string first_real_caption(const std::vector<std::string>& captions) {
  for (const std::string& raw : captions) {
    if (std::string caption = clean_text(raw); !caption.empty() && !is_boilerplate(caption)) {
      return caption;
    }
  }
  return {};
}

std::string camera_name(std::string_view make, std::string_view model) {
  const std::string maker = clean_text(make);
  // "NIKON" of "NIKON CORPORATION".
  const std::string brand = maker.substr(0, maker.find(' '));
  std::string name = clean_text(model);
  return holds(ascii_lower(name), ascii_lower(brand)) ? name : clean_text(brand + " " + name);
}

std::optional<double> take_decimal(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || !std::isfinite(number)) {
    return std::nullopt;
  }
  text.remove_prefix(end - text.data());
  return number;
}

}  // namespace shoebox
