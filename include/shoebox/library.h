#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "shoebox/answer.h"
#include "shoebox/error.h"
#include "shoebox/photo.h"
#include "shoebox/search.h"
#include "shoebox/status.h"

namespace shoebox {

/// How far a slow step has come.
struct Progress {
  /// For people, such as "Looking at pictures".
  std::string step;
  std::uint64_t done = 0;
  /// Zero when it is not known.
  std::uint64_t total = 0;
  bool counts_bytes = false;
};

struct LibraryOptions {
  /// Where the index lives. By default SHOEBOX_LIBRARY, or else the user's data folder.
  std::optional<std::filesystem::path> folder;
  /// Looked at first for models, role by role. By default SHOEBOX_MODELS.
  std::optional<std::filesystem::path> models;
  /// The day that "last summer" counts from. By default the real one.
  std::optional<std::chrono::local_days> today;
  /// The callbacks may come from any thread, one at a time.
  std::function<void(const Progress&)> on_progress;
  /// About a file that could not be read whole, which the message names, or another mishap.
  std::function<void(const std::string& message)> on_warning;
  /// The name of the person whom "me" means. By default the library's owner.
  std::string viewer;
};

/// The passes that a run of the indexer leaves out. A later run makes up for them.
struct SkippedPasses {
  bool faces = false;
  /// Reading the text in pictures.
  bool ocr = false;
};

// To call a method that takes or gives one of these, include its header.
struct GraphPart;     // shoebox/graph.h
struct GraphRequest;  // shoebox/graph.h
struct KnownPerson;   // shoebox/people.h
struct LifeEvent;     // shoebox/story.h
struct PhotoVectors;  // shoebox/vectors.h
struct Trip;          // shoebox/story.h

class Workspace;

/// An index of photos. Its methods throw Error, and take one caller at a time; any number of
/// objects and processes may search a library while one indexes it.
class Library {
 public:
  /// Touches nothing yet: the folder is created by index(), and opened by the other methods.
  explicit Library(LibraryOptions options = {});
  Library(Library&& other) noexcept;
  Library& operator=(Library&& other) noexcept;
  ~Library();

  [[nodiscard]] const std::filesystem::path& folder() const;

  /// Brings the library up to date with some folders; with none, with all that it knows. Stopping
  /// keeps what is done.
  IndexSummary index(const std::vector<std::filesystem::path>& folders, std::stop_token stop = {});
  IndexSummary index(const std::vector<std::filesystem::path>& folders, std::stop_token stop,
                     const SkippedPasses& skipped);

  /// Indexes, then follows changes until it is stopped. Between updates it holds no lock, and it
  /// waits its turn while another indexer works. `on_update` hears of the first update, and of each
  /// later one that changes something. Only the first can throw; later failures are warnings. To
  /// search meanwhile, use another Library.
  void watch(const std::vector<std::filesystem::path>& folders, std::stop_token stop,
             const std::function<void(const IndexSummary&)>& on_update = {},
             const SkippedPasses& skipped = {});

  [[nodiscard]] SearchResult search(const SearchRequest& request);

  /// Answers a question about the photos, or says what is missing.
  [[nodiscard]] Answer ask(const AskRequest& request);

  /// Every photo, oldest first.
  void list(const std::function<void(const Photo&)>& visit);

  /// A small upright JPEG. Empty until the picture has been looked at.
  [[nodiscard]] std::optional<std::string> thumbnail(std::int64_t photo_id);

  [[nodiscard]] LibraryStatus status();

  /// Throws `not_found` for a photo that is hidden, or not in the library.
  [[nodiscard]] Photo photo(std::int64_t photo_id);
  /// The same for the item that a file belongs to.
  [[nodiscard]] Photo photo_at(const std::filesystem::path& file);

  /// The most often seen first. `wants_all` adds the hidden, and faces in one photo only.
  [[nodiscard]] std::vector<KnownPerson> people(bool wants_all = false);
  /// `who` is a handle, a name or a role. A nameless group of faces that is given a name in use
  /// joins that person.
  void name_person(const std::string& who, const std::string& name);
  /// Says what someone is to the viewer: "sister", or "me".
  void set_role(const std::string& who, const std::string& role);

  /// Oldest first. With a sentence, only those that hold a photo which it finds.
  [[nodiscard]] std::vector<LifeEvent> events(const std::string& sentence = {});
  [[nodiscard]] std::vector<Trip> trips(const std::string& sentence = {});

  [[nodiscard]] GraphPart graph(const GraphRequest& request);

  /// Of every picture that has been looked at, by ascending id.
  [[nodiscard]] PhotoVectors vectors();
  /// In the order given. Throws `not_found` for a photo that has none.
  [[nodiscard]] PhotoVectors vectors(const std::vector<std::int64_t>& photo_ids);
  /// A vector of unit length, by the model that made the library's.
  [[nodiscard]] std::vector<float> embed_phrase(const std::string& phrase);
  /// The same for the picture in a file, which need not be in the library.
  [[nodiscard]] std::vector<float> embed_picture(const std::filesystem::path& file);

 private:
  friend class Workspace;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace shoebox
