#pragma once

#include <span>
#include <string>
#include <string_view>

#include "catalog/notes/notebook.h"
#include "life/story/frames.h"
#include "life/story/story.h"

// The user's titles, merges and splits. Each is a note on a photo, so that it outlasts any
// regrouping: both the writing and the reading of those notes are here.

namespace shoebox {

/// The episodes that can be amended.
enum class EpisodeKind { event, trip };

/// "event" or "trip".
std::string_view name_of(EpisodeKind kind);

const Episodes& episodes_of(const Story& story, EpisodeKind kind);

/// Applies the merges among `notes`, and then the splits. `rows` are those of the frames.
void amend_labels(Labels& labels, EpisodeKind kind, std::span<const Row> rows,
                  const Snapshot& snapshot, std::span<const Note> notes);

/// Of several titles in one episode, the latest holds.
void add_titles(Episodes& episodes, EpisodeKind kind, const Snapshot& snapshot,
                std::span<const Note> notes);

/// Makes the edits that amend a story. They throw Error when they make no sense.
class Amender {
 public:
  /// `story` must have been derived from the other two. All must outlive this.
  Amender(EpisodeKind kind, const Story& story, const Snapshot& snapshot,
          std::span<const Note> notes)
      : kind_(kind), episodes_(episodes_of(story, kind)), snapshot_(snapshot), notes_(notes) {}

  /// Names the episode that holds the photo. An empty title brings back Shoebox's own.
  [[nodiscard]] Edit rename(Row photo, const std::string& title) const;

  /// Makes one episode of these photos, their episodes, and all that was taken between them.
  [[nodiscard]] Edit merge(std::span<const Row> photos) const;

  /// Starts a new episode at the photo.
  [[nodiscard]] Edit split(Row photo) const;

 private:
  [[nodiscard]] const Episode& episode_with(Row photo) const;
  [[nodiscard]] NoteKey key(Row photo, std::string detail) const;
  [[nodiscard]] std::string id_of(Row photo) const;

  EpisodeKind kind_;
  const Episodes& episodes_;
  const Snapshot& snapshot_;
  std::span<const Note> notes_;
};

}  // namespace shoebox
