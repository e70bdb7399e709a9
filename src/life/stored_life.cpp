#include "life/stored_life.h"

#include "catalog/library_folder.h"
#include "catalog/notes/census_cache.h"
#include "catalog/notes/notebook.h"
#include "life/collections/hiding.h"
#include "life/people/stored_people.h"
#include "life/saved_parts.h"
#include "life/writing.h"

namespace shoebox {

StoredLife::StoredLife(const Catalog& catalog, std::string viewer)
    : catalog_(catalog), viewer_(std::move(viewer)) {
  follow();
}

StoredLife::~StoredLife() = default;

StoredLife::Change StoredLife::follow() {
  const std::int64_t revision = catalog_.revision();
  if (revision == revision_ || may_lag()) {
    return Change::none;
  }
  // All is read before anything is dropped, so that a failure leaves this whole.
  const std::int64_t latest_edit = read_latest_edit(catalog_);
  const std::optional<std::int64_t> ticket = read_census_ticket(catalog_);
  std::vector<Note> story_notes = read_notes(catalog_, story_topic);
  std::shared_ptr<const Snapshot> whole = catalog_.snapshot();
  RowSet hidden = hidden_rows(catalog_, *whole);

  const bool has_other_photos = whole != whole_ || hidden != hidden_;
  traits_.reset();
  writing_.reset();
  if (has_other_photos || !ticket || ticket != census_ticket_) {
    shelf(Basis::people).clear();
    people_.reset();
  }
  if (has_other_photos || story_notes != story_notes_) {
    shelf(Basis::story).clear();
    story_.reset();
  }
  if (has_other_photos) {
    shelf(Basis::photos).clear();
    file_traits_.reset();
    snapshot_ = without(whole, hidden);
    whole_ = std::move(whole);
    hidden_ = std::move(hidden);
  }
  revision_ = revision;
  latest_edit_ = latest_edit;
  census_ticket_ = ticket;
  story_notes_ = std::move(story_notes);
  followed_ = Clock::now();
  effort_ = {};
  return has_other_photos ? Change::photos : Change::notes;
}

/// An indexer writes all the time, and each search would otherwise wait for a whole new life.
bool StoredLife::may_lag() const {
  constexpr int waits_per_effort = 10;
  return whole_ && is_large(*whole_) && Clock::now() - followed_ < waits_per_effort * effort_ &&
         read_latest_edit(catalog_) == latest_edit_ &&
         LibraryFolder::find(catalog_.folder()).is_being_indexed();
}

template <typename Part, typename Make>
const Part& StoredLife::made(std::unique_ptr<Part>& part, const Make& make) {
  if (!part) {
    const Clock::time_point start = Clock::now();
    part = std::make_unique<Part>(make());
    effort_ += Clock::now() - start;
  }
  return *part;
}

const People& StoredLife::people() {
  return made(people_,
              [this] { return without(load_people(catalog_, *whole_, viewer_), hidden_); });
}

const Story& StoredLife::story() {
  return made(story_, [this] {
    return without(story_from(load_outline(catalog_, *whole_), *whole_, story_notes_), hidden_);
  });
}

const Traits& StoredLife::traits() {
  const Traits& of_files =
      made(file_traits_, [this] { return without(load_file_traits(catalog_, *whole_), hidden_); });
  return made(traits_, [&] { return with_noted_traits(of_files, catalog_, *snapshot_); });
}

Writing& StoredLife::writing() {
  if (!writing_) {
    writing_ = load_writing(catalog_, *snapshot_);
  }
  return *writing_;
}

std::unique_ptr<Life> open_life(const Catalog& catalog, std::string viewer) {
  return std::make_unique<StoredLife>(catalog, std::move(viewer));
}

}  // namespace shoebox
