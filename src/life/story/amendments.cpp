#include "life/story/amendments.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/utf8.h"
#include "shoebox/error.h"

namespace shoebox {
namespace {

constexpr const char* title_detail = "title";
constexpr const char* split_detail = "split";
/// Followed by a mark that the notes of one merge share.
constexpr std::string_view merge_detail = "merge ";
constexpr std::size_t longest_title = 200;

/// Frames from `first` to `last`, both included.
struct Span {
  std::size_t first = SIZE_MAX;
  std::size_t last = 0;

  void include(Span other) {
    first = std::min(first, other.first);
    last = std::max(last, other.last);
  }
};

/// Empty for a note on another kind of episode, or on a photo that has left the library.
std::optional<Row> row_of(const Note& note, EpisodeKind kind, const Snapshot& snapshot) {
  return note.key.subject == name_of(kind) && note.key.item ? snapshot.row_of(*note.key.item)
                                                            : std::nullopt;
}

/// Widens each span to whole episodes, and gives those that then overlap one label.
void apply_merges(Labels& labels, std::vector<Span> merges) {
  std::vector<Span> extents(labels.size());
  for (std::size_t index = 0; index < labels.size(); ++index) {
    if (labels[index] != no_label) {
      extents[labels[index]].include({index, index});
    }
  }
  for (Span& merge : merges) {
    for (const std::uint32_t label : {labels[merge.first], labels[merge.last]}) {
      merge.include(label == no_label ? Span{} : extents[label]);
    }
  }
  std::ranges::sort(merges, {}, &Span::first);
  std::size_t next = 0;
  for (const Span merge : merges) {
    const std::uint32_t label = merge.first < next ? labels[next - 1] : merge.first;
    for (next = std::max(next, merge.first); next <= merge.last; ++next) {
      labels[next] = label;
    }
  }
}

void apply_splits(Labels& labels, std::span<const Row> rows, const RowSet& splits) {
  Labels latest_part(labels.size(), no_label);
  for (std::size_t index = 0; index < labels.size(); ++index) {
    if (labels[index] == no_label) {
      continue;
    }
    std::uint32_t& part = latest_part[labels[index]];
    if (part == no_label || splits.contains(rows[index])) {
      part = index;
    }
    labels[index] = part;
  }
}

/// Empty when it will do.
std::string fault_in_title(std::string_view title) {
  std::size_t length = 0;
  for (std::size_t offset = 0; offset < title.size(); ++length) {
    const auto character = next_character(title, offset);
    if (!character || *character < U' ') {
      return "A title must be one line of UTF-8 text. Type it again.";
    }
  }
  return length > longest_title
             ? fmt::format("A title may have {} characters at most. Shorten it.", longest_title)
             : "";
}

}  // namespace

std::string_view name_of(EpisodeKind kind) {
  return kind == EpisodeKind::event ? "event" : "trip";
}

const Episodes& episodes_of(const Story& story, EpisodeKind kind) {
  return kind == EpisodeKind::event ? story.events : story.trips;
}

void amend_labels(Labels& labels, EpisodeKind kind, std::span<const Row> rows,
                  const Snapshot& snapshot, std::span<const Note> notes) {
  if (notes.empty()) {
    return;
  }
  std::vector<std::optional<std::uint32_t>> frame_by_row(snapshot.row_limit());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    frame_by_row[rows[index]] = index;
  }
  std::map<std::string, Span> merges_by_mark;
  RowSet splits;
  for (const Note& note : notes) {
    const auto row = row_of(note, kind, snapshot);
    const auto frame = row ? frame_by_row[*row] : std::nullopt;
    if (frame && note.key.detail == split_detail) {
      splits.add(*row);
    } else if (frame && note.key.detail.starts_with(merge_detail)) {
      merges_by_mark[note.key.detail].include({*frame, *frame});
    }
  }
  std::vector<Span> merges;
  for (const auto& [mark, merge] : merges_by_mark) {
    if (merge.first < merge.last) {
      merges.push_back(merge);
    }
  }
  apply_merges(labels, std::move(merges));
  apply_splits(labels, rows, splits);
}

void add_titles(Episodes& episodes, EpisodeKind kind, const Snapshot& snapshot,
                std::span<const Note> notes) {
  for (const Note& note : notes) {
    const auto row = row_of(note, kind, snapshot);
    const auto episode = row ? episodes.index_of(*row) : std::nullopt;
    if (episode && note.key.detail == title_detail && fault_in_title(note.value).empty()) {
      episodes.all[*episode].given_title = note.value;
    }
  }
}

Edit Amender::rename(Row photo, const std::string& title) const {
  if (const std::string fault = fault_in_title(title); !fault.empty()) {
    throw Error(ErrorKind::bad_input, fault);
  }
  const bool is_blank = title.find_first_not_of(' ') == std::string::npos;
  Edit edit{.summary = fmt::format("{} {} {} {}", is_blank ? "Take from" : "Call", name_of(kind_),
                                   id_of(episode_with(photo).rows.front()),
                                   is_blank ? "its title" : '"' + title + '"')};
  for (const Note& note : notes_) {
    const auto row = row_of(note, kind_, snapshot_);
    if (row && note.key.detail == title_detail &&
        episodes_.index_of(*row) == episodes_.index_of(photo)) {
      edit.erased.push_back(note.key);
    }
  }
  if (!is_blank) {
    edit.put.push_back({.key = key(photo, title_detail), .value = title});
  }
  return edit;
}

Edit Amender::merge(std::span<const Row> photos) const {
  // Both ends of each episode are marked, so that the merge outlasts the loss of a photo.
  std::vector<Row> ends;
  for (const Row photo : photos) {
    if (snapshot_.moment(photo).precision == TimePrecision::weak) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("Photo {} has no date. Give it one with: shoebox fix", id_of(photo)));
    }
    const auto episode = episodes_.index_of(photo);
    ends.push_back(episode ? episodes_.all[*episode].rows.front() : photo);
    ends.push_back(episode ? episodes_.all[*episode].rows.back() : photo);
  }
  const auto order = [this](Row row) {
    return std::pair(frame_of(row, snapshot_.moment(row)).instant, row);
  };
  std::ranges::sort(ends, {}, order);
  ends.erase(std::ranges::unique(ends).begin(), ends.end());
  if (ends.size() < 2 || (episodes_.index_of(ends.front()) &&
                          episodes_.index_of(ends.front()) == episodes_.index_of(ends.back()))) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("There is nothing to merge. Give two photos that are not in the same {}.",
                    name_of(kind_)));
  }

  Edit edit{.summary = fmt::format("Merge photos {} to {} into one {}", id_of(ends.front()),
                                   id_of(ends.back()), name_of(kind_))};
  const std::string detail =
      fmt::format("{}{}-{}", merge_detail, order(ends.front()).first.time_since_epoch().count(),
                  order(ends.back()).first.time_since_epoch().count());
  for (const Row end : ends) {
    edit.put.push_back({.key = key(end, detail)});
  }
  for (const Note& note : notes_) {
    const auto row = row_of(note, kind_, snapshot_);
    if (row && note.key.detail == split_detail && order(*row) > order(ends.front()) &&
        order(*row) <= order(ends.back())) {
      edit.erased.push_back(note.key);
    }
  }
  return edit;
}

Edit Amender::split(Row photo) const {
  if (episode_with(photo).rows.front() == photo) {
    throw Error(ErrorKind::bad_input,
                fmt::format("Photo {} already begins its {}. Give the photo that should begin the "
                            "second part.",
                            id_of(photo), name_of(kind_)));
  }
  return {.summary = fmt::format("Begin a new {} at photo {}", name_of(kind_), id_of(photo)),
          .put = {{.key = key(photo, split_detail)}}};
}

const Episode& Amender::episode_with(Row photo) const {
  const auto index = episodes_.index_of(photo);
  if (!index) {
    throw Error(ErrorKind::not_found,
                fmt::format("Photo {0} is in no {1}. To make one: shoebox {1}s merge FIRST LAST",
                            id_of(photo), name_of(kind_)));
  }
  return episodes_.all[*index];
}

NoteKey Amender::key(Row photo, std::string detail) const {
  return {.topic = story_topic,
          .subject = std::string(name_of(kind_)),
          .item = snapshot_.item(photo),
          .detail = std::move(detail)};
}

std::string Amender::id_of(Row photo) const {
  return std::to_string(static_cast<std::int64_t>(snapshot_.item(photo)));
}

}  // namespace shoebox
