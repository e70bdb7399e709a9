#include "operations/searching.h"

#include <algorithm>
#include <future>

#include <fmt/format.h>

#include "base/counting.h"
#include "base/files.h"
#include "base/folders.h"
#include "ingest/decoder.h"
#include "life/collections/marks.h"
#include "life/stored_life.h"
#include "life/writing.h"
#include "operations/names_in_photos.h"
#include "operations/photos.h"
#include "operations/video_times.h"
#include "query/plan/notation.h"
#include "query/plan/wording.h"
#include "query/run/chain.h"
#include "query/sight/model_sight.h"

namespace shoebox {
namespace {

constexpr std::size_t hits_worth_a_thread = 64;

std::vector<std::string> places_of(const std::vector<Finding>& findings, const Snapshot& snapshot) {
  std::vector<std::string> places;
  places.reserve(findings.size());
  for (const Finding& finding : findings) {
    const std::optional<Position> position = snapshot.moment(finding.row).position;
    places.push_back(position ? World::get().describe(*position) : "");
  }
  return places;
}

/// Empty for a locale that names no country, such as C.
std::optional<DateOrder> date_order_of_locale() {
  constexpr std::array<std::string_view, 9> month_first_countries{"US", "PH", "CN", "TW", "JP",
                                                                  "KR", "HU", "LT", "MN"};
  for (const char* variable : {"LC_ALL", "LC_TIME", "LANG"}) {
    if (const auto locale = environment_variable(variable)) {
      const std::size_t underscore = locale->find('_');
      if (underscore == std::string::npos) {
        return std::nullopt;
      }
      const bool is_month_first =
          std::ranges::count(month_first_countries, locale->substr(underscore + 1, 2)) > 0;
      return is_month_first ? DateOrder::month_first : DateOrder::day_first;
    }
  }
  return std::nullopt;
}

/// Runs the other readings. One that is as likely as the first takes its place if the first finds
/// nothing; the rest are returned, if they find anything.
std::vector<OtherReading> weigh_readings(Evaluator& evaluator, std::vector<Reading>& readings) {
  const auto count_matches = [&evaluator](const Reading& reading) {
    return evaluator.whole(reading.plan).matches.cardinality();
  };
  std::vector<OtherReading> others;
  for (Reading& reading : std::span(readings).subspan(1)) {
    const std::uint64_t count = count_matches(reading);
    if (count > 0 && reading.is_as_likely && count_matches(readings.front()) == 0) {
      std::swap(reading, readings.front());
      readings.front().notes.push_back(fmt::format(
          "The words could also mean photos {}, of which there are none.", describe(reading.plan)));
    } else if (count > 0) {
      others.push_back({print_plan(reading.plan), describe(reading.plan), count});
    }
  }
  return others;
}

}  // namespace

Searcher::Searcher(const Catalog& catalog, const FileAccess& files,
                   std::function<ModelSettings()> models, std::string viewer)
    : catalog_(catalog),
      files_(files),
      models_(std::move(models)),
      viewer_(std::move(viewer)),
      eyes_{[this]() -> Sight& { return sight(); },
            [this](const std::string& file) { return embed_file(file); }} {}

SearchResult Searcher::search(const SearchRequest& request, Day today) {
  const auto start = std::chrono::steady_clock::now();
  follow_catalog();
  Evaluator evaluator = this->evaluator();

  std::vector<Reading> readings = readings_of(request, today);
  SearchResult result{.other_readings = weigh_readings(evaluator, readings)};
  const Plan& plan = readings.front().plan;
  result.plan = print_plan(plan);
  result.description = describe(plan);
  result.sources = sources_of(plan);
  result.notes = readings.front().notes;
  if (auto note = note_on_coverage(plan)) {
    result.notes.push_back(std::move(*note));
  }

  const MatchPage page{.order = request.order,
                       .offset = request.offset,
                       .limit = request.limit.value_or(SIZE_MAX),
                       .shown_among = [this](const RowSet& rows) { return stacks_->folded(rows); }};
  Findings findings =
      find_photos(evaluator, plan, stacks_->with_room_for_copies(request.rank), page);
  stacks_->fold(findings, request.rank);
  result.match_count = findings.match_count;
  result.matches = hits_of(std::move(findings.matches));
  result.near = hits_of(std::move(findings.near));
  result.ranked = hits_of(std::move(findings.ranked));
  for (std::vector<Hit>* hits : {&result.matches, &result.near, &result.ranked}) {
    add_video_times(*hits, plan, evaluator);
  }
  result.reason = std::move(findings.reason);
  result.steps = steps_of(evaluator, plan);
  for (std::string& note : notes_on(evaluator, plan)) {
    if (note != result.reason) {
      result.notes.push_back(std::move(note));
    }
  }
  result.time_taken = std::chrono::steady_clock::now() - start;
  return result;
}

RowSet Searcher::rows_matched(const SearchResult& result) {
  return stacks_->folded(evaluator().matches_of(parse_plan(result.plan)));
}

bool Searcher::is_hidden(ItemId item) {
  if (const std::int64_t revision = catalog_.revision(); revision != revision_of_hidden_) {
    hidden_ = read_hidden(catalog_);
    revision_of_hidden_ = revision;
  }
  return hidden_.contains(item);
}

Life& Searcher::follow_catalog() {
  example_.reset();
  using Change = StoredLife::Change;
  const Change change = life_ ? life_->follow() : Change::photos;
  if (!life_) {
    life_.emplace(catalog_, viewer_);
  }
  if (change == Change::photos) {
    places_.emplace(snapshot());
  }
  if (change == Change::photos && sight_) {
    sight_->remember_scans_of(snapshot());
  }
  if (change != Change::none || !stacks_) {
    stacks_.emplace(catalog_, snapshot());
  }
  return *life_;
}

Evaluator Searcher::evaluator() {
  return {*life_, *places_, eyes_};
}

Context Searcher::context(Day today) {
  return {today, date_order_of_locale(), *places_, *life_};
}

const EmbeddingModel& Searcher::model() {
  if (!model_ || model_->name() != snapshot().embedding_model()) {
    sight_.reset();
    phrase_embedder_.reset();
    model_.emplace(models_());
  }
  if (model_->name() != snapshot().embedding_model()) {
    throw Error(ErrorKind::unsupported,
                fmt::format("The library was indexed with the model {}, but {} is in use now. Pass "
                            "the same --models as before, or run: shoebox index",
                            snapshot().embedding_model(), model_->name()));
  }
  return *model_;
}

Sight& Searcher::sight() {
  const EmbeddingModel& checked_model = model();
  // Another model is calibrated again while its pictures are still coming in.
  const std::uint64_t pictures = snapshot().embedded().cardinality();
  if (!sight_ || (!checked_model.is_default() && pictures > 2 * pictures_known_to_sight_)) {
    sight_ = make_model_sight(checked_model, snapshot());
    sight_->remember_scans_of(snapshot());
    pictures_known_to_sight_ = pictures;
  }
  return *sight_;
}

Embedding Searcher::embed(std::string_view phrase) {
  const EmbeddingModel& checked_model = model();
  if (!phrase_embedder_) {
    phrase_embedder_.emplace(checked_model);
  }
  return phrase_embedder_->embed(phrase);
}

Embedding Searcher::embed_file(const std::string& name) {
  if (!example_ || example_->file != name) {
    const std::filesystem::path file = files_.picture_named(name, catalog_);
    const auto item = item_behind(file, catalog_);
    const auto row = item ? snapshot().row_of(*item) : std::nullopt;
    if (row && snapshot().embedded().contains(*row)) {
      return snapshot().embedding(*row);
    }
    const Decoded decoded = Decoder().decode(file, {.square_side = model().picture_side(),
                                                    .wants_hash = false,
                                                    .crops_square = model().crops_pictures()});
    example_ = {name, PictureEmbedder(model()).embed(decoded.square)};
  }
  return example_->embedding;
}

std::vector<Reading> Searcher::readings_of(const SearchRequest& request, Day today) {
  std::vector<Reading> readings(1);
  if (request.text_is_plan) {
    readings.front().plan = parse_plan(request.text);
  } else if (!request.text.empty() || !request.like) {
    readings = read_sentence(request.text, context(today));
  }
  if (request.like) {
    const std::filesystem::path file = files_.picture_named(*request.like, catalog_);
    const bool is_lent = files_.lent.contains(request.like->native());
    if (!is_lent && !std::filesystem::exists(file)) {
      throw file_error("read", file, ENOENT);
    }
    const Like example{is_lent ? *request.like
                               : std::filesystem::absolute(file).lexically_normal()};
    for (Reading& reading : readings) {
      reading.plan = all_of({{example}, std::move(reading.plan)});
    }
  }
  return readings;
}

std::vector<Hit> Searcher::hits_of(std::vector<Finding> findings) {
  if (findings.empty()) {
    return {};
  }
  const NamesInPhotos names(life_->people(), snapshot());
  std::vector<ItemId> items(findings.size());
  std::ranges::transform(findings, items.begin(),
                         [this](const Finding& finding) { return snapshot().item(finding.row); });
  // Naming places takes about as long as reading records.
  const auto policy =
      findings.size() < hits_worth_a_thread ? std::launch::deferred : std::launch::async;
  auto naming = std::async(policy, [&] { return places_of(findings, snapshot()); });
  std::vector<std::optional<ItemRecord>> records = catalog_.records(items);
  std::vector<std::string> places = naming.get();

  std::vector<Hit> hits;
  hits.reserve(findings.size());
  for (std::size_t index = 0; index < findings.size(); ++index) {
    if (Finding& finding = findings[index]; records[index]) {
      hits.push_back({.photo = names.added_to(photo_of(std::move(*records[index]))),
                      .score = finding.score,
                      .why = std::move(finding.why),
                      .fails = std::move(finding.fails),
                      .place = std::move(places[index]),
                      .place_is_estimated = snapshot().moment(finding.row).position_is_estimated,
                      .stacked = stacks_->under(finding.row)});
    }
  }
  return hits;
}

std::vector<SearchStep> Searcher::steps_of(Evaluator& evaluator, const Plan& plan) {
  constexpr std::size_t anchors_shown = 4;
  std::vector<SearchStep> steps;
  for (const Link& link : chain_of(evaluator, plan)) {
    steps.push_back(
        {print_plan(link.plan), describe(link.plan), link.rows.cardinality(),
         hits_of(best_photos(evaluator, link.plan, link.is_anchor ? anchors_shown : 0))});
  }
  return steps;
}

std::optional<std::string> Searcher::note_on_coverage(const Plan& plan) {
  const std::uint64_t searched = snapshot().embedded().cardinality();
  const std::uint64_t total = snapshot().all().cardinality();
  if (searched == total && std::ranges::any_of(conditions_within(plan), &Plan::as<Reads>)) {
    if (const std::int64_t unread = life_->writing().progress().unread; unread > 0) {
      return fmt::format("The text of {} has not been read yet. To read it, run: shoebox index",
                         counted(unread, "photo"));
    }
  }
  if (!sources_of(plan).starts_with('V') || searched == total) {
    return std::nullopt;
  }
  return fmt::format(
      "Searched the pictures of {} of {}. The rest are not indexed yet or cannot be read; see: "
      "shoebox status",
      with_commas(searched), counted(total, "photo"));
}

}  // namespace shoebox
