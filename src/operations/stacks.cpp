#include "operations/stacks.h"

#include <algorithm>

#include "catalog/read/stacks.h"
#include "catalog/row_sets.h"
#include "operations/photos.h"

namespace shoebox {
namespace {

RowSet rows_of(const std::vector<Finding>& findings) {
  RowSet rows;
  for (const Finding& finding : findings) {
    rows.add(finding.row);
  }
  return rows;
}

}  // namespace

Stacks::Stacks(const Catalog& catalog, const Snapshot& snapshot)
    : catalog_(catalog), snapshot_(snapshot) {
  for (const auto& [copy_item, original_item] : read_originals(catalog)) {
    const auto copy = snapshot.row_of(copy_item);
    const auto original = snapshot.row_of(original_item);
    // Only a damaged library could close a circle.
    if (copy && original && copy != original && !has_original_among(*original, RowSet{*copy})) {
      originals_.emplace(*copy, *original);
      copies_.emplace(*original, *copy);
      stacked_.add(*copy);
    }
  }
}

std::size_t Stacks::with_room_for_copies(std::size_t wanted) const {
  return wanted == 0 ? 0 : std::min<std::size_t>(wanted, snapshot_.row_limit()) + originals_.size();
}

void Stacks::fold(Findings& findings, std::size_t rank_count) const {
  if (!originals_.empty()) {
    const RowSet& matched = findings.matched;
    const auto fold_list = [&](std::vector<Finding>& list, const RowSet& shown) {
      std::erase_if(list, [&](const Finding& finding) {
        return has_original_among(finding.row, matched.contains(finding.row) ? matched : shown);
      });
    };
    fold_list(findings.matches, matched);
    fold_list(findings.near, matched | rows_of(findings.near));
    fold_list(findings.ranked, rows_of(findings.ranked));
  }
  findings.ranked.resize(std::min(findings.ranked.size(), rank_count));
}

RowSet Stacks::folded(const RowSet& rows) const {
  return rows -
         rows_where(rows & stacked_, [&](Row copy) { return has_original_among(copy, rows); });
}

std::vector<Photo> Stacks::under(Row original) const {
  std::vector<Photo> photos;
  const auto [first, last] = copies_.equal_range(original);
  for (const auto& [above, copy] : std::ranges::subrange(first, last)) {
    if (auto record = catalog_.record(snapshot_.item(copy))) {
      photos.push_back(photo_of(std::move(*record)));
    }
    std::ranges::move(under(copy), std::back_inserter(photos));
  }
  return photos;
}

bool Stacks::has_original_among(Row copy, const RowSet& rows) const {
  for (auto link = originals_.find(copy); link != originals_.end();
       link = originals_.find(link->second)) {
    if (rows.contains(link->second)) {
      return true;
    }
  }
  return false;
}

}  // namespace shoebox
