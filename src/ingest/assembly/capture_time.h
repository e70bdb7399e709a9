#pragma once

#include <chrono>
#include <optional>
#include <utility>
#include <vector>

#include "ingest/items.h"
#include "records/item_facts.h"

namespace shoebox {

/// What bears on when a file was made.
struct TimeEvidence {
  /// The valid ones, the best first. The last is always the file's time.
  std::vector<DateClaim> dates;
  std::optional<Position> position;
  std::optional<std::chrono::sys_seconds> gps_time;
};

/// Without the user's correction.
TimeEvidence evidence_of(const KnownFile& file, std::chrono::sys_seconds now);

struct CaptureTime {
  std::chrono::local_seconds local{};
  TimePrecision precision = TimePrecision::weak;
  DateSource date_source = DateSource::file_time;
  std::chrono::minutes utc_offset{};
  OffsetSource offset_source = OffsetSource::home;

  [[nodiscard]] bool has_guessed_offset() const { return offset_source >= OffsetSource::neighbour; }
};

/// Settles local times and offsets. Where evidence gives no offset, it borrows a neighbour's.
class TimeSettler {
 public:
  /// Those of `neighbours` lend their offsets that have a real date and did not guess their own.
  TimeSettler(const AssemblySettings& settings, const std::vector<CaptureTime>& neighbours);

  [[nodiscard]] CaptureTime settle(const TimeEvidence& evidence) const;

 private:
  /// Clock readings with the offsets that held then, sorted.
  using Timeline = std::vector<std::pair<std::chrono::seconds, std::chrono::minutes>>;

  [[nodiscard]] CaptureTime settle_claim(const DateClaim& date, const TimeEvidence& evidence) const;
  [[nodiscard]] std::pair<std::chrono::minutes, OffsetSource> find_offset(
      const DateClaim& date, const TimeEvidence& evidence) const;
  [[nodiscard]] std::optional<std::chrono::minutes> neighbour_offset(const DateClaim& date) const;
  [[nodiscard]] std::chrono::minutes home_offset(const DateClaim& date) const;

  const AssemblySettings& settings_;
  Timeline by_local_time_;
  Timeline by_utc_;
};

}  // namespace shoebox
