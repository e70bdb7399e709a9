#include "ingest/assembly/pairs.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <unordered_map>

#include "ingest/common/ascii.h"
#include "ingest/common/dates.h"
#include "ingest/common/path_parts.h"

namespace shoebox {
namespace {

using namespace std::chrono_literals;
using std::chrono::seconds;

constexpr seconds tolerance = 3s;

bool can_have_companions(const KnownFile& file) {
  const MediaFormat format = file.facts.details.format;
  return format != MediaFormat::video && format != MediaFormat::raw;
}

/// Equal for the names of a pair.
std::string folder_and_stem(std::string_view path) {
  std::string stem = ascii_lower(stem_of(path));
  // Pixel phones end the two stems in ".RAW-01.COVER" (or ".RAW-01.MP.COVER") and
  // ".RAW-02.ORIGINAL".
  if (stem.ends_with(".cover") || stem.ends_with(".original")) {
    stem.resize(std::min(stem.size(), stem.rfind(".raw-0")));
  }
  return std::string(folder_of(path)) + stem;
}

bool is_close(seconds difference) {
  return std::chrono::abs(difference) <= tolerance;
}

bool is_same_moment(const CaptureTime& still, const CaptureTime& other) {
  if (still.precision != TimePrecision::second || other.precision != TimePrecision::second) {
    return false;
  }
  const seconds difference = still.local - other.local;
  if (is_close(difference)) {
    return true;
  }
  const bool is_utc = other.date_source == DateSource::video_container;
  const seconds ahead_of_utc = difference + other.utc_offset;
  if (!still.has_guessed_offset()) {
    return (is_utc || !other.has_guessed_offset()) && is_close(ahead_of_utc - still.utc_offset);
  }
  // A still in an unknown zone can be any whole zone away from its video's UTC.
  const seconds distance = std::chrono::abs(ahead_of_utc);
  return is_utc && distance <= largest_utc_offset + tolerance &&
         (distance + tolerance) % 30min <= 2 * tolerance;
}

/// What the camera wrote, which still agrees when a sidecar has corrected only one file of a pair.
bool have_same_camera_clock(const FileFacts& still, const FileFacts& other) {
  const auto first = std::ranges::find(still.dates, DateSource::exif_original, &DateClaim::source);
  const auto second = std::ranges::find(other.dates, DateSource::exif_original, &DateClaim::source);
  return first != still.dates.end() && second != other.dates.end() &&
         first->kind == ClockKind::local && is_close(first->clock - second->clock);
}

class Stills {
 public:
  Stills(std::span<const KnownFile> files, std::span<const CaptureTime> times)
      : files_(files), times_(times) {
    std::vector<std::size_t> by_path(files.size());
    std::iota(by_path.begin(), by_path.end(), 0);
    std::ranges::sort(by_path, {}, [&](std::size_t index) -> auto& { return files[index].path; });
    for (const std::size_t index : by_path) {
      if (can_have_companions(files[index])) {
        by_stem_[folder_and_stem(files[index].path)].push_back(index);
        for (std::string& key : identifier_keys(files[index])) {
          by_identifier_.try_emplace(std::move(key), index);
        }
      }
    }
  }

  [[nodiscard]] std::optional<std::size_t> partner_of(std::size_t index) const {
    const KnownFile& file = files_[index];
    if (file.facts.details.format == MediaFormat::video) {
      for (const std::string& key : identifier_keys(file)) {
        if (const auto found = by_identifier_.find(key); found != by_identifier_.end()) {
          return found->second;
        }
      }
    }
    const auto namesakes = by_stem_.find(folder_and_stem(file.path));
    if (namesakes == by_stem_.end()) {
      return std::nullopt;
    }
    const auto partner = std::ranges::find_if(
        namesakes->second, [&](std::size_t still) { return were_taken_together(still, index); });
    return partner == namesakes->second.end() ? std::nullopt : std::optional(*partner);
  }

 private:
  /// From the narrowest to the widest, since edits and backups share an identifier.
  static std::vector<std::string> identifier_keys(const KnownFile& file) {
    if (file.facts.content_identifier.empty()) {
      return {};
    }
    const std::string identifier = ascii_lower(file.facts.content_identifier) + '\0';
    return {identifier + folder_and_stem(file.path), identifier + std::string(folder_of(file.path)),
            identifier};
  }

  [[nodiscard]] bool were_taken_together(std::size_t still, std::size_t other) const {
    const FileFacts& first = files_[still].facts;
    const FileFacts& second = files_[other].facts;
    if (second.details.format == MediaFormat::raw) {
      // A TIFF or PNG beside a RAW is an edit of it, not what the camera made.
      if (first.details.format != MediaFormat::jpeg && first.details.format != MediaFormat::heic) {
        return false;
      }
    } else if (!first.content_identifier.empty() && !second.content_identifier.empty()) {
      return false;
    }
    return is_same_moment(times_[still], times_[other]) || have_same_camera_clock(first, second);
  }

  std::span<const KnownFile> files_;
  std::span<const CaptureTime> times_;
  std::unordered_map<std::string, std::vector<std::size_t>> by_stem_;
  std::unordered_map<std::string, std::size_t> by_identifier_;
};

}  // namespace

std::vector<std::size_t> find_main_files(std::span<const KnownFile> files,
                                         std::span<const CaptureTime> times) {
  const Stills stills(files, times);
  std::vector<std::size_t> main_files(files.size());
  for (std::size_t index = 0; index < files.size(); ++index) {
    main_files[index] =
        can_have_companions(files[index]) ? index : stills.partner_of(index).value_or(index);
  }
  return main_files;
}

}  // namespace shoebox
