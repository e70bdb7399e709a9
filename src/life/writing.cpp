#include "life/writing.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include <fmt/ranges.h>

#include "base/utf8.h"
#include "catalog/descriptions.h"
#include "catalog/notes/notebook.h"
#include "catalog/read/writing.h"
#include "catalog/row_sets.h"
#include "life/collections/albums.h"
#include "life/story/story.h"
#include "life/words/label_search.h"
#include "life/words/print_search.h"
#include "life/words/words.h"

namespace shoebox {
namespace {

using namespace words;

/// A word is distinctive when no more pictures hold it than the greater of these.
constexpr std::uint64_t few_pictures = 2;
constexpr double small_share_of_pictures = 0.05;
constexpr std::size_t most_remembered_searches = 4096;

class LabelList {
 public:
  void add(Label::Kind kind, std::string_view text, const RowSet& photos) {
    if (!text.empty() && !photos.isEmpty()) {
      photos_[{kind, escape_invalid_utf8(text)}] |= photos;
    }
  }

  [[nodiscard]] std::vector<Label> labels() const {
    std::vector<Label> all;
    all.reserve(photos_.size());
    for (const auto& [label, photos] : photos_) {
      all.push_back({label.first, label.second, photos});
    }
    return all;
  }

 private:
  std::map<std::pair<Label::Kind, std::string>, RowSet> photos_;
};

/// The shortest keyword that holds the words, or else all of them if they do together; or nothing.
std::string keywords_holding(const LabelSearch& search, const std::vector<std::string>& keywords) {
  std::string shortest;
  for (const std::string& keyword : keywords) {
    if ((shortest.empty() || keyword.size() < shortest.size()) && search.is_in_name(keyword)) {
      shortest = keyword;
    }
  }
  if (!shortest.empty()) {
    return shortest;
  }
  const std::string all = fmt::to_string(fmt::join(keywords, ", "));
  return search.is_in_name(all) ? all : "";
}

/// "Lake weekend" is also "the lake weekend album", but is not meant by "album" alone.
bool names_album(const LabelSearch& search, const std::string& name) {
  const std::string kind = "album";
  return search.is_in_name(name) ||
         (!search.is_in_name(kind) && search.is_in_name(name + " " + kind));
}

class StoredWriting final : public Writing {
 public:
  StoredWriting(const Catalog& catalog, const Snapshot& snapshot)
      : catalog_(catalog), snapshot_(snapshot) {}

  RowSet pictures_with(std::string_view wanted) override {
    if (const auto known = pictures_.find(wanted); known != pictures_.end()) {
      return known->second;
    }
    if (pictures_.size() == most_remembered_searches) {
      pictures_.clear();
    }
    return pictures_[std::string(wanted)] = search_pictures(PrintSearch(wanted));
  }

  RowSet labelled_with(std::string_view wanted) override {
    RowSet photos;
    for (const Label& label : labels_with(wanted)) {
      photos |= label.photos;
    }
    return photos;
  }

  std::string text_of(Row row) override {
    return read_text(catalog_, snapshot_.item(row)).value_or(StoredText{}).text;
  }

  std::vector<Label> labels_with(std::string_view wanted) override {
    const LabelSearch search(wanted);
    if (search.is_empty()) {
      return {};
    }
    LabelList found;
    for (const FileLabels& file : read_labels(catalog_, search.necessary_keys())) {
      const RowSet photo = rows_of({file.item});
      if (search.is_in_sentence(file.caption)) {
        found.add(Label::Kind::caption, file.caption, photo);
      }
      found.add(Label::Kind::keyword, keywords_holding(search, file.keywords), photo);
    }
    for (const NamedFolder& folder : read_folders(catalog_, search.necessary_keys())) {
      if (const auto name = search.part_of_path(folder.below_root)) {
        found.add(Label::Kind::folder, *name, rows_of(items_in(catalog_, folder)));
      }
    }
    for (const Album& album : albums()) {
      if (names_album(search, album.name)) {
        found.add(Label::Kind::title, album.name, rows_of(album.items));
      }
    }
    return found.labels();
  }

  std::vector<std::string> titles_with(std::string_view wanted) override {
    const LabelSearch search(wanted);
    std::set<std::string> titles;
    for (const Note& note : read_notes(catalog_, story_topic)) {
      if (note.key.detail == "title" && search.is_in_name(note.value)) {
        titles.insert(note.value);
      }
    }
    return {titles.begin(), titles.end()};
  }

  std::vector<Label> all_labels() override {
    LabelList found;
    for (const FileLabels& file : read_labels(catalog_, {})) {
      const RowSet photo = rows_of({file.item});
      found.add(Label::Kind::caption, file.caption, photo);
      for (const std::string& keyword : file.keywords) {
        found.add(Label::Kind::keyword, keyword, photo);
      }
    }
    for (const NamedFolder& folder : read_folders(catalog_, {})) {
      const RowSet photos = rows_of(items_in(catalog_, folder));
      for (const std::filesystem::path& name : std::filesystem::path(folder.below_root)) {
        found.add(Label::Kind::folder, name.native(), photos);
      }
    }
    for (const Album& album : albums()) {
      found.add(Label::Kind::title, album.name, rows_of(album.items));
    }
    return found.labels();
  }

  RowSet with_text() override {
    if (!with_text_) {
      with_text_ = rows_of(items_with_text(catalog_));
    }
    return *with_text_;
  }

  std::vector<std::string> distinctive_words(Row row) override {
    const auto most = std::max<std::uint64_t>(
        few_pictures, std::llround(small_share_of_pictures * with_text().cardinality()));
    const std::string text = text_of(row);
    std::vector<std::string> distinctive;
    std::set<std::string> seen;
    for (const Word& word : words_of(text)) {
      const std::size_t shortest = word.kind == WordKind::unspaced ? 2 : 4;
      if (word.kind != WordKind::number && length_of(word.folded) >= shortest &&
          seen.insert(word.folded).second && pictures_with(word.written).cardinality() <= most) {
        distinctive.emplace_back(word.written);
      }
    }
    return distinctive;
  }

  ReadingProgress progress() override {
    if (!coverage_) {
      coverage_ = read_text_coverage(catalog_);
    }
    return {.read = coverage_->read, .unread = coverage_->unread};
  }

  PictureDescription description_of(Row row) override {
    return read_description(catalog_, snapshot_.item(row));
  }

  RowSet described_with(std::string_view clue) override {
    return rows_of(items_described_with(catalog_, clue));
  }

  std::string summary_of(const RowSet& event) override {
    std::vector<ItemId> items;
    for (const Row row : event) {
      items.push_back(snapshot_.item(row));
    }
    return items.empty() ? "" : read_summary(catalog_, std::move(items));
  }

 private:
  const std::vector<Album>& albums() {
    return albums_ ? *albums_ : albums_.emplace(read_albums(catalog_));
  }

  [[nodiscard]] RowSet rows_of(const std::vector<ItemId>& items) const {
    return rows_of_items(snapshot_, items);
  }

  /// Only the texts that the index leaves in doubt are read.
  RowSet search_pictures(const PrintSearch& search) {
    if (search.is_empty()) {
      return {};
    }
    const RowSet possible = rows_of(items_with_text(catalog_, search.necessary_keys()));
    if (possible.isEmpty()) {
      return {};
    }
    RowSet found = rows_of(items_with_text(catalog_, search.sufficient_keys()));
    for (const Row row : possible - found) {
      if (search.finds(PrintedText(text_of(row)))) {
        found.add(row);
      }
    }
    return found;
  }

  const Catalog& catalog_;
  const Snapshot& snapshot_;
  std::map<std::string, RowSet, std::less<>> pictures_;
  std::optional<std::vector<Album>> albums_;
  std::optional<RowSet> with_text_;
  std::optional<TextCoverage> coverage_;
};

}  // namespace

std::unique_ptr<Writing> load_writing(const Catalog& catalog, const Snapshot& snapshot) {
  return std::make_unique<StoredWriting>(catalog, snapshot);
}

}  // namespace shoebox
