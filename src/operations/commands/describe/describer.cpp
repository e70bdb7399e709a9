#include "operations/commands/describe/describer.h"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agent/writing/describing.h"
#include "operations/searching.h"
#include "query/profile/narrator.h"

namespace shoebox {
namespace {

constexpr int most_failures_in_a_row = 5;
constexpr std::size_t most_captions_in_briefing = 24;

RowSet chosen_rows(Workspace& workspace, const std::optional<std::string>& search) {
  if (!search) {
    return workspace.life().snapshot().all();
  }
  Searcher& searcher = workspace.searcher();
  return searcher.rows_matched(searcher.search({.text = *search, .limit = 0}, workspace.today()));
}

/// An even sample of the event's captions, after its title and summary. Empty while fewer than half
/// of its photos are described.
std::vector<std::string> briefing_on(const Episode& event, Life& life, const Catalog& catalog) {
  std::vector<std::string> captions;
  for (const Row row : event.rows) {
    std::string caption = read_description(catalog, life.snapshot().item(row)).caption;
    if (!caption.empty()) {
      captions.push_back(std::move(caption));
    }
  }
  if (2 * captions.size() < event.rows.size()) {
    return {};
  }
  const Account account = Narrator(life, nullptr).of_event(event);
  std::vector briefing{account.title, account.summary};
  const std::size_t taken = std::min(captions.size(), most_captions_in_briefing);
  for (std::size_t index = 0; index < taken; ++index) {
    briefing.push_back("A photo: " + captions[index * captions.size() / taken]);
  }
  return briefing;
}

}  // namespace

Describer::Describer(Workspace& workspace, ChatModel& model, std::string model_name,
                     std::function<void(const std::string&)> warn)
    : workspace_(workspace),
      model_(model),
      model_name_(std::move(model_name)),
      warn_(std::move(warn)),
      writer_(workspace.folder) {}

DescribingSummary Describer::run(const DescribingChoices& choices) {
  summary_ = {};
  failures_in_a_row_ = 0;
  const std::vector<Batch> batches = batches_of(choices);
  for (const Batch& batch : batches) {
    summary_.waiting += std::ssize(batch.undescribed);
  }
  const std::int64_t total = std::min(summary_.waiting, choices.most_photos.value_or(INT64_MAX));
  std::int64_t tried = 0;
  for (const Batch& batch : batches) {
    for (const ItemId photo : batch.undescribed) {
      if (tried == total) {
        break;
      }
      if (const auto& report = workspace_.options.on_progress) {
        report({"Describing photos", static_cast<std::uint64_t>(tried),
                static_cast<std::uint64_t>(total)});
      }
      describe(photo);
      ++tried;
    }
    summarise_event_of(batch.member, choices.starts_afresh);
    if (tried == choices.most_photos) {
      break;
    }
  }
  summary_.waiting -= summary_.described;
  return summary_;
}

bool Describer::forget_failures() {
  return !std::exchange(failed_, {}).empty();
}

std::vector<Describer::Batch> Describer::batches_of(const DescribingChoices& choices) {
  const RowSet chosen = chosen_rows(workspace_, choices.search);
  Life& life = workspace_.life();
  const Snapshot& snapshot = life.snapshot();
  const RowSet looked_at = chosen & snapshot.embedded();
  std::vector<Row> rows(looked_at.begin(), looked_at.end());
  std::ranges::stable_sort(rows, std::greater(),
                           [&](Row row) { return snapshot.moment(row).local; });

  std::vector<Batch> batches;
  std::map<std::uint32_t, std::size_t> batch_by_event;
  for (const Row row : rows) {
    const ItemId photo = snapshot.item(row);
    const auto event = life.story().events.index_of(row);
    const std::size_t place =
        event ? batch_by_event.try_emplace(*event, batches.size()).first->second : batches.size();
    if (place == batches.size()) {
      batches.push_back({.member = photo});
    }
    if (choices.starts_afresh || read_description(workspace_.catalog(), photo).caption.empty()) {
      batches[place].undescribed.push_back(photo);
    }
  }
  return batches;
}

void Describer::describe(ItemId photo) {
  // A run may take days, during which the photo may have been hidden or removed.
  const Snapshot& snapshot = workspace_.life().snapshot();
  const auto row = snapshot.row_of(photo);
  auto jpeg =
      row && snapshot.all().contains(*row) ? workspace_.catalog().thumbnail(photo) : std::nullopt;
  PictureDescription description;
  if (jpeg && attempt(fmt::format("Photo {}", static_cast<std::int64_t>(photo)),
                      [&] { description = describe_picture(model_, std::move(*jpeg)); })) {
    description.model = model_name_;
    writer_.put(photo, description);
    ++summary_.described;
  }
}

void Describer::summarise_event_of(ItemId member, bool starts_afresh) {
  Life& life = workspace_.life();
  const auto row = life.snapshot().row_of(member);
  const auto index = row ? life.story().events.index_of(*row) : std::nullopt;
  if (!index) {
    return;
  }
  const Episode& event = life.story().events.all[*index];
  const std::vector<std::string> briefing = briefing_on(event, life, workspace_.catalog());
  EventSummary written{.briefing = fmt::to_string(fmt::join(briefing, "\n")), .model = model_name_};
  std::ranges::transform(event.rows, std::back_inserter(written.event),
                         [&life](Row photo) { return life.snapshot().item(photo); });
  if (briefing.empty() || (!starts_afresh && is_summarised_from(workspace_.catalog(), written.event,
                                                                written.briefing))) {
    return;
  }
  if (attempt(fmt::format("Event {}", static_cast<std::int64_t>(written.event.front())),
              [&] { written.text = summarise_event(model_, briefing); })) {
    writer_.put(std::move(written));
    ++summary_.summarised;
  }
}

bool Describer::attempt(const std::string& what, const std::function<void()>& call) {
  if (failed_.contains(what)) {
    return false;
  }
  try {
    call();
    failures_in_a_row_ = 0;
    return true;
  } catch (const Error& error) {
    if (++failures_in_a_row_ == most_failures_in_a_row) {
      throw Error(error.kind(),
                  fmt::format("Stopped after {} failures in a row. What is done is kept. {}",
                              most_failures_in_a_row, error.what()));
    }
    failed_.insert(what);
    ++summary_.failed;
    warn_(fmt::format("{} was left out. {}", what, error.what()));
    return false;
  }
}

}  // namespace shoebox
