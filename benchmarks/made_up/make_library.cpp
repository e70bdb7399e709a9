// Writes a library of any size through the catalogue, as indexing would, without reading a photo.
//   make_library SEED LIBRARY COUNT [PHOTOS]
// SEED is an indexed library, whose vectors, faces, text and people are varied. With PHOTOS, that
// folder gets a hollow file for each photo, so that a rescan finds them unchanged. Without it, the
// library's root is offline.
#include <array>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <map>

#include <fmt/format.h>

#include "catalog/notes/notebook.h"
#include "indexing/portrait_pass.h"
#include "indexing/settle.h"
#include "life/people/grouping.h"
#include "life/people/people_notes.h"
#include "perceive/text/gate.h"
#include "photographer.h"

namespace shoebox::made_up {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t photos_per_commit = 16'384;
constexpr std::size_t photos_per_acquaintance = 400;
constexpr std::uint64_t file_size = 3'500'000;

struct Relative {
  const char* name;
  const char* role;
};

/// The first acquaintances, who are named by a face each.
constexpr auto relatives = std::to_array<Relative>({{"Maya Lind", "sister"},
                                                    {"Tom Adler", "cousin"},
                                                    {"Eva Novak", "friend"},
                                                    {"Omar Haddad", "colleague"},
                                                    {"Ines Costa", "neighbour"},
                                                    {"Paul Weber", "uncle"}});

/// Files and items are numbered from one in order of path, which is the order of the photos.
class Maker {
 public:
  Maker(const Seed& seed, const fs::path& library, std::optional<fs::path> root, std::size_t count)
      : seed_(seed),
        run_(library, options_),
        has_files_(root.has_value()),
        root_(std::move(root).value_or("/made-up/photos")),
        count_(count),
        random_(count),
        notes_(seed.notes) {}

  void fill() {
    LibraryWriter& library = run_.library;
    library.files().record_root(root_, !has_files_);
    library.pictures().use_model(seed_.embedding_model,
                                 static_cast<int>(seed_.mean_embedding.size()));
    if (seed_.face_model) {
      library.faces().use_model(*seed_.face_model);
    }
    Photographer photographer(seed_, 40 + count_ / photos_per_acquaintance, random_);
    std::vector<Photo> photos;
    for (const Occasion& occasion : plan_occasions(count_, random_)) {
      std::ranges::move(photographer.attend(occasion), std::back_inserter(photos));
      if (photos.size() >= photos_per_commit) {
        store(std::exchange(photos, {}));
      }
    }
    store(photos);
    library.files().end_newcomers();
    library.publish();
    regroup_faces(library.faces());
    Notebook(library.folder()).apply({.summary = "Name the people", .put = notes_});
    write_portrait_vectors(library.folder(), seed_.portraits);
    read_portraits(library.folder(), {},
                   [](const std::string& message) { fmt::println("{}", message); });
    library.tidy();
  }

 private:
  [[nodiscard]] ItemId item_of(std::size_t index) const {
    return static_cast<ItemId>(stored_ + index + 1);
  }

  void store(const std::vector<Photo>& photos) {
    store_files(photos);
    settle(run_, true);
    if (!photos.empty() && Catalog(run_.library.folder()).item_at(root_ / photos.back().path) !=
                               item_of(photos.size() - 1)) {
      throw std::logic_error("The items are not numbered in the order of their paths");
    }
    store_pictures(photos);
    store_texts(photos);
    store_sketches();
    name_relatives(photos);
    stored_ += photos.size();
  }

  /// Their signatures, by path.
  std::map<std::string, std::uint64_t> make_hollow_files(const std::vector<Photo>& photos) {
    ScanRequest request;
    for (const Photo& photo : photos) {
      const fs::path path = root_ / photo.path;
      if (request.roots.empty() || request.roots.back() != path.parent_path()) {
        fs::create_directories(request.roots.emplace_back(path.parent_path()));
      }
      std::ofstream(path).close();
      fs::resize_file(path, file_size);
      fs::last_write_time(path, std::chrono::file_clock::from_sys(photo.instant));
    }
    std::map<std::string, std::uint64_t> signatures;
    scan(request, [&](const MediaFile& file) { signatures[file.path] = file.signature; });
    return signatures;
  }

  void store_files(const std::vector<Photo>& photos) {
    auto signatures = has_files_ ? make_hollow_files(photos) : decltype(make_hollow_files({}))();
    auto transaction = run_.library.begin();
    for (const Photo& photo : photos) {
      MediaFile file{.path = root_ / photo.path, .size = file_size, .modified = photo.instant};
      file.signature = has_files_ ? signatures[file.path] : random_();
      // Rising, which spares the indexes random writes, and as long as real ones.
      fingerprint_ += 1 + random_() % (std::numeric_limits<std::int64_t>::max() / count_);
      run_.library.files().store(
          {.file = std::move(file), .fingerprint = fingerprint_, .facts = photo.facts});
    }
    transaction.commit();
  }

  void store_pictures(const std::vector<Photo>& photos) {
    std::vector<PictureResult> pictures;
    std::vector<FaceResult> faces;
    for (std::size_t index = 0; index < photos.size(); ++index) {
      HashedFile file{.id = static_cast<FileId>(item_of(index))};
      const std::array<std::uint64_t, 2> hash{random_(), random_()};
      std::memcpy(file.hash.bytes.data(), hash.data(), sizeof hash);
      pictures.push_back(
          {.item = item_of(index), .file = file, .embedding = photos[index].embedding});
      faces.push_back({.item = item_of(index), .faces = photos[index].faces});
    }
    run_.library.pictures().store(pictures);
    run_.library.faces().store(faces);
  }

  void store_texts(const std::vector<Photo>& photos) {
    std::vector<ItemId> blank;
    std::vector<ItemId> printed;
    std::vector<PictureText> texts;
    for (std::size_t index = 0; index < photos.size(); ++index) {
      const SeedPhoto& model = *photos[index].model;
      (model.text.empty() ? blank : printed).push_back(item_of(index));
      if (!model.text.empty()) {
        texts.push_back({item_of(index), model.text, model.text_keys});
      }
    }
    WritingStore& writing = run_.library.writing();
    writing.judge(blank, TextGate::version, [](const PictureLook&) { return false; });
    writing.judge(printed, TextGate::version, [](const PictureLook&) { return true; });
    writing.store(texts, seed_.text_model);
  }

  void store_sketches() {
    StackStore stacks = run_.library.stacks();
    std::vector<Sketch> sketches = stacks.unsketched(std::numeric_limits<int>::max());
    for (Sketch& sketch : sketches) {
      sketch.bits = random_();
    }
    stacks.store(sketches, {});
  }

  void name_relatives(const std::vector<Photo>& photos) {
    for (std::size_t index = 0; index < photos.size(); ++index) {
      for (std::size_t place = 0; place < photos[index].faces.size(); ++place) {
        const FoundFace& face = photos[index].faces[place];
        const auto who = photos[index].acquaintances[place];
        if (who && *who < relatives.size() && face.quality >= good_face_quality &&
            !std::exchange(are_named_.at(*who), true)) {
          name(relatives.at(*who), item_of(index), face.box);
        }
      }
    }
  }

  void name(const Relative& relative, ItemId item, const Box& box) {
    const auto owner = std::ranges::find_if(
        seed_.notes, [](const Note& note) { return note.key.topic == people_notes::owner_topic; });
    const std::string key = people_notes::key_for(relative.name);
    notes_.push_back({{"person", key, {}, "name"}, relative.name});
    notes_.push_back({{"appearance", key, item, people_notes::box_text(box)}, "yes"});
    notes_.push_back(
        {{"relation", key, {}, owner == seed_.notes.end() ? "" : owner->value}, relative.role});
  }

  const Seed& seed_;
  const IndexOptions options_;
  Run run_;
  bool has_files_;
  fs::path root_;
  std::size_t count_;
  Random random_;
  std::vector<Note> notes_;
  std::array<bool, relatives.size()> are_named_{};
  std::size_t stored_ = 0;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace
}  // namespace shoebox::made_up

int main(int count, char** words) {
  namespace fs = std::filesystem;
  const long long photos = count == 4 || count == 5 ? std::strtoll(words[3], nullptr, 10) : 0;
  try {
    if (photos <= 0 || fs::exists(words[2]) || (count == 5 && fs::exists(words[4]))) {
      std::fputs(
          "Usage: make_library SEED LIBRARY COUNT [PHOTOS]\nLIBRARY and PHOTOS must be new.\n",
          stderr);
      return 2;
    }
    const shoebox::made_up::Seed seed(words[1]);
    const auto root =
        count == 5 ? std::optional(fs::weakly_canonical(fs::absolute(words[4]))) : std::nullopt;
    shoebox::made_up::Maker(seed, words[2], root, photos).fill();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
  return 0;
}
