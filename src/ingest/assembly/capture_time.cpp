#include "ingest/assembly/capture_time.h"

#include <algorithm>

#include "ingest/assembly/name_clues.h"
#include "ingest/common/dates.h"
#include "world/world.h"

namespace shoebox {
namespace {

using std::chrono::days;
using std::chrono::local_seconds;
using std::chrono::minutes;
using std::chrono::seconds;
using std::chrono::sys_seconds;

/// For a mere day, its noon: the offset at midnight is not that of the day when clocks change.
seconds typical_clock(const DateClaim& date) {
  return date.clock + std::chrono::hours(date.kind == ClockKind::local_day ? 12 : 0);
}

std::optional<minutes> offset_at(Position position, const DateClaim& date) {
  return date.kind == ClockKind::utc
             ? World::get().utc_offset(position, sys_seconds(date.clock))
             : World::get().utc_offset(position, local_seconds(typical_clock(date)));
}

std::optional<minutes> offset_from_gps(sys_seconds gps_time, const DateClaim& date) {
  using QuarterHours = std::chrono::duration<std::int64_t, std::ratio<15 * 60>>;
  const minutes offset = std::chrono::round<QuarterHours>(date.clock - gps_time.time_since_epoch());
  if (date.kind != ClockKind::local || std::chrono::abs(offset) > largest_utc_offset) {
    return std::nullopt;
  }
  return offset;
}

TimePrecision precision_of(const DateClaim& date) {
  if (date.source == DateSource::file_time) {
    return TimePrecision::weak;
  }
  return date.kind == ClockKind::local_day ? TimePrecision::day : TimePrecision::second;
}

}  // namespace

TimeEvidence evidence_of(const KnownFile& file, sys_seconds now) {
  TimeEvidence evidence{.dates = file.facts.dates, .gps_time = file.facts.gps_time};
  if (file.facts.position) {
    evidence.position = file.facts.position->position;
  }
  if (const auto date = date_in_name(file.path)) {
    evidence.dates.push_back(*date);
  }
  // The day's margin is for zones that are ahead of UTC.
  const seconds future = (now + days(1)).time_since_epoch();
  std::erase_if(evidence.dates, [&](const DateClaim& date) { return date.clock > future; });
  evidence.dates.push_back({DateSource::file_time, ClockKind::utc,
                            std::chrono::floor<seconds>(file.modified.time_since_epoch())});
  return evidence;
}

TimeSettler::TimeSettler(const AssemblySettings& settings,
                         const std::vector<CaptureTime>& neighbours)
    : settings_(settings) {
  for (const CaptureTime& time : neighbours) {
    if (time.precision != TimePrecision::weak && !time.has_guessed_offset()) {
      by_local_time_.emplace_back(time.local.time_since_epoch(), time.utc_offset);
      by_utc_.emplace_back(time.local.time_since_epoch() - time.utc_offset, time.utc_offset);
    }
  }
  std::ranges::sort(by_local_time_);
  std::ranges::sort(by_utc_);
}

CaptureTime TimeSettler::settle(const TimeEvidence& evidence) const {
  const CaptureTime winner = settle_claim(evidence.dates.front(), evidence);
  if (winner.precision != TimePrecision::day) {
    return winner;
  }
  for (const DateClaim& date : evidence.dates) {
    if (date.kind == ClockKind::local_day) {
      continue;
    }
    CaptureTime timed = settle_claim(date, evidence);
    if (std::chrono::floor<days>(timed.local) == std::chrono::floor<days>(winner.local)) {
      timed.date_source = winner.date_source;
      timed.precision = TimePrecision::second;
      return timed;
    }
  }
  return winner;
}

CaptureTime TimeSettler::settle_claim(const DateClaim& date, const TimeEvidence& evidence) const {
  const auto [offset, source] = find_offset(date, evidence);
  return {.local = local_seconds(date.kind == ClockKind::utc ? date.clock + offset : date.clock),
          .precision = precision_of(date),
          .date_source = date.source,
          .utc_offset = offset,
          .offset_source = source};
}

std::pair<minutes, OffsetSource> TimeSettler::find_offset(const DateClaim& date,
                                                          const TimeEvidence& evidence) const {
  if (date.utc_offset) {
    return {*date.utc_offset, OffsetSource::date};
  }
  if (const auto offset = evidence.position ? offset_at(*evidence.position, date) : std::nullopt) {
    return {*offset, OffsetSource::position};
  }
  if (const auto offset =
          evidence.gps_time ? offset_from_gps(*evidence.gps_time, date) : std::nullopt) {
    return {*offset, OffsetSource::gps_clock};
  }
  if (const auto offset = neighbour_offset(date)) {
    return {*offset, OffsetSource::neighbour};
  }
  return {home_offset(date), OffsetSource::home};
}

std::optional<minutes> TimeSettler::neighbour_offset(const DateClaim& date) const {
  const Timeline& timeline = date.kind == ClockKind::utc ? by_utc_ : by_local_time_;
  if (timeline.empty()) {
    return std::nullopt;
  }
  const seconds clock = typical_clock(date);
  auto nearest = std::ranges::lower_bound(timeline, clock, {}, &Timeline::value_type::first);
  if (nearest == timeline.end() || (nearest != timeline.begin() &&
                                    clock - std::prev(nearest)->first <= nearest->first - clock)) {
    --nearest;
  }
  return std::chrono::abs(nearest->first - clock) <= days(1) ? std::optional(nearest->second)
                                                             : std::nullopt;
}

minutes TimeSettler::home_offset(const DateClaim& date) const {
  const sys_seconds as_if_utc(typical_clock(date));
  const minutes offset = settings_.home_offset(as_if_utc);
  return date.kind == ClockKind::utc ? offset : settings_.home_offset(as_if_utc - offset);
}

}  // namespace shoebox
