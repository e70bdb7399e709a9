#include "ingest/items.h"

#include <algorithm>
#include <ctime>
#include <string_view>
#include <utility>

#include "ingest/assembly/capture_time.h"
#include "ingest/assembly/name_clues.h"
#include "ingest/assembly/pairs.h"
#include "ingest/common/path_parts.h"

namespace shoebox {
namespace {

using std::chrono::local_seconds;
using Files = std::span<const KnownFile>;

std::vector<CaptureTime> settle_all(const std::vector<TimeEvidence>& evidence,
                                    const TimeSettler& settler) {
  std::vector<CaptureTime> times;
  times.reserve(evidence.size());
  for (const TimeEvidence& one : evidence) {
    times.push_back(settler.settle(one));
  }
  return times;
}

std::vector<AssembledItem> group_into_items(Files files, const AssemblySettings& settings) {
  const TimeSettler alone(settings, {});
  std::vector<CaptureTime> times;
  times.reserve(files.size());
  for (const KnownFile& file : files) {
    times.push_back(alone.settle(evidence_of(file, settings.now)));
  }
  const std::vector<std::size_t> main_files = find_main_files(files, times);

  std::vector<AssembledItem> items;
  items.reserve(files.size());
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (main_files[index] == index) {
      items.push_back({.main_file = index});
    }
  }
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (main_files[index] != index) {
      std::ranges::lower_bound(items, main_files[index], {}, &AssembledItem::main_file)
          ->companions.push_back(index);
    }
  }
  return items;
}

/// In the order in which they fill gaps, which must not be the order that they were given in.
std::vector<const KnownFile*> companions_of(const AssembledItem& item, Files files) {
  std::vector<const KnownFile*> companions;
  companions.reserve(item.companions.size());
  for (const std::size_t index : item.companions) {
    companions.push_back(&files[index]);
  }
  std::ranges::sort(companions, {}, &KnownFile::path);
  return companions;
}

void fill_gaps(Details& details, const Details& companion) {
  if (details.caption.empty()) {
    details.caption = companion.caption;
  }
  if (details.keywords.empty()) {
    details.keywords = companion.keywords;
  }
  if (details.faces.empty()) {
    details.faces = companion.faces;
  }
  if (details.camera.empty()) {
    details.camera = companion.camera;
  }
  if (details.rating == 0) {
    details.rating = companion.rating;
  }
  details.is_favourite = details.is_favourite || companion.is_favourite;
}

/// All but the time.
ItemFacts describe(const KnownFile& main, const std::vector<const KnownFile*>& companions) {
  ItemFacts facts{.details = main.facts.details};
  std::optional<RecordedPosition> recorded = main.facts.position;
  for (const KnownFile* companion : companions) {
    fill_gaps(facts.details, companion->facts.details);
    recorded = recorded ? recorded : companion->facts.position;
  }
  if (main.correction.position) {
    recorded = RecordedPosition{*main.correction.position, PositionSource::correction};
  }
  if (recorded) {
    facts.moment.position = recorded->position;
    facts.position_source = recorded->source;
  }
  if (facts.details.kind == MediaKind::photo) {
    facts.details.kind = kind_in_name(main.path);
  }
  return facts;
}

TimeEvidence gather_evidence(const KnownFile& main, const std::vector<const KnownFile*>& companions,
                             std::chrono::sys_seconds now) {
  TimeEvidence evidence = evidence_of(main, now);
  for (const KnownFile* companion : companions) {
    const std::vector<DateClaim> dates = evidence_of(*companion, now).dates;
    evidence.dates.insert(std::prev(evidence.dates.end()), dates.begin(), std::prev(dates.end()));
  }
  if (main.correction.date) {
    evidence.dates.insert(evidence.dates.begin(), *main.correction.date);
    evidence.dates.front().source = DateSource::correction;
  }
  return evidence;
}

/// When the photos of each folder were taken, to tell whether a video's clock is local.
class PhotoTimes {
 public:
  PhotoTimes(Files files, const std::vector<AssembledItem>& items,
             const std::vector<CaptureTime>& times) {
    for (std::size_t index = 0; index < items.size(); ++index) {
      if (items[index].facts.details.format != MediaFormat::video &&
          times[index].precision == TimePrecision::second) {
        times_.emplace_back(folder_of(files[items[index].main_file].path), times[index].local);
      }
    }
    std::ranges::sort(times_);
  }

  [[nodiscard]] bool has_one_near(std::string_view folder, local_seconds time) const {
    constexpr std::chrono::minutes reach{30};
    const auto found = std::ranges::lower_bound(times_, std::pair(folder, time - reach));
    return found != times_.end() && found->first == folder && found->second <= time + reach;
  }

 private:
  std::vector<std::pair<std::string_view, local_seconds>> times_;
};

std::vector<CaptureTime> settle_times(Files files, const std::vector<AssembledItem>& items,
                                      std::vector<TimeEvidence> evidence,
                                      const AssemblySettings& settings) {
  const TimeSettler settler(settings, settle_all(evidence, TimeSettler(settings, {})));
  std::vector<CaptureTime> times = settle_all(evidence, settler);

  // A container's time should be UTC, but some cameras write their local clock there.
  const PhotoTimes photos(files, items, times);
  for (std::size_t index = 0; index < items.size(); ++index) {
    DateClaim& winner = evidence[index].dates.front();
    const std::string_view folder = folder_of(files[items[index].main_file].path);
    if (winner.source == DateSource::video_container && winner.kind == ClockKind::utc &&
        photos.has_one_near(folder, local_seconds(winner.clock)) &&
        !photos.has_one_near(folder, times[index].local)) {
      winner.kind = ClockKind::local;
      times[index] = settler.settle(evidence[index]);
    }
  }
  return times;
}

}  // namespace

std::chrono::minutes computer_utc_offset(std::chrono::sys_seconds time) {
  const std::time_t count = time.time_since_epoch().count();
  std::tm local{};
  ::localtime_r(&count, &local);
  return std::chrono::round<std::chrono::minutes>(std::chrono::seconds(local.tm_gmtoff));
}

std::vector<AssembledItem> assemble_items(Files files, const AssemblySettings& settings) {
  std::vector<AssembledItem> items = group_into_items(files, settings);
  std::vector<TimeEvidence> evidence;
  evidence.reserve(items.size());
  for (AssembledItem& item : items) {
    const std::vector<const KnownFile*> companions = companions_of(item, files);
    item.facts = describe(files[item.main_file], companions);
    evidence.push_back(gather_evidence(files[item.main_file], companions, settings.now));
    evidence.back().position = item.facts.moment.position;
  }

  const std::vector<CaptureTime> times = settle_times(files, items, std::move(evidence), settings);
  for (std::size_t index = 0; index < items.size(); ++index) {
    ItemFacts& facts = items[index].facts;
    facts.moment.local = times[index].local;
    facts.moment.precision = times[index].precision;
    facts.moment.utc_offset = times[index].utc_offset;
    facts.date_source = times[index].date_source;
    facts.offset_source = times[index].offset_source;
  }
  return items;
}

}  // namespace shoebox
