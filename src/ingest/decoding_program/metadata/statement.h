#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/file_facts.h"

namespace shoebox {

/// What one source says: a sidecar, or one block of a file's metadata. What it is silent about is
/// empty. Text is clean already, but for the captions.
struct Statement {
  std::vector<DateClaim> dates;
  std::optional<std::chrono::sys_seconds> gps_time;
  std::optional<RecordedPosition> position;
  std::optional<int> orientation;
  /// The best first.
  std::vector<std::string> captions;
  std::optional<std::vector<std::string>> keywords;
  /// With boxes in the stored pixels.
  std::optional<std::vector<NamedFace>> faces;
  std::string camera;
  std::optional<int> rating;
  bool is_favourite = false;
  std::optional<MediaKind> kind;
  std::string content_identifier;

  /// Each of these ignores what is not valid.
  void add_date(std::string_view text, DateSource source);
  void set_position(std::optional<double> latitude, std::optional<double> longitude,
                    PositionSource source);
  void add_keyword(std::string_view text);

  /// Adds a lower source's dates and captions, and whatever else this one is silent about.
  void fall_back_on(const Statement& lower);
};

/// Trimmed UTF-8 of bounded length, up to the first NUL. What is not UTF-8 is read as Latin-1.
std::string clean_text(std::string_view bytes);

/// The first that is neither blank nor a camera's boilerplate, cleaned.
std::string first_real_caption(const std::vector<std::string>& captions);

/// Without saying the maker twice.
std::string camera_name(std::string_view make, std::string_view model);

/// A finite number at the start of `text`, which moves past it.
std::optional<double> take_decimal(std::string_view& text);

}  // namespace shoebox
