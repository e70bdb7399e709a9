#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "catalog/sql/database.h"
#include "catalog/write/file_store.h"
#include "records/content_hash.h"
#include "records/identifiers.h"

namespace shoebox {

struct StoredFile {
  FileId id{};
  std::filesystem::path path;
};

struct PictureJob {
  ItemId item{};
  /// A sidecar's, which overrides the file's own.
  std::optional<int> orientation;
  /// Any one will do. The best comes first.
  std::vector<StoredFile> copies;
};

struct HashedFile {
  FileId id{};
  ContentHash hash;
};

struct PictureResult {
  ItemId item{};
  /// The copy that was read.
  HashedFile file;
  /// Both are empty when there is a problem.
  std::string thumbnail;
  std::vector<float> embedding;
  std::optional<std::string> problem;
};

using PathFilter = std::function<bool(std::string_view path)>;

/// Keeps what comes of reading whole files: hashes, thumbnails and vectors. Each call that writes
/// is a transaction of its own.
class PictureStore {
 public:
  /// When the file of thumbnails is missing, or any call finds it damaged, it is started afresh and
  /// every picture is to be looked at again.
  PictureStore(sql::Database& database, std::filesystem::path thumbnails);

  /// True once after each time that damage was found.
  [[nodiscard]] bool take_news_of_damage();

  /// Makes this the model of the library's vectors. True when it replaces another, which leaves
  /// every item without a vector of this one pending.
  bool use_model(const std::string& name, int dimensions);

  /// The items still to be looked at that have a copy that passes the filter, newest first.
  [[nodiscard]] std::vector<ItemId> pending(const PathFilter& is_wanted);
  [[nodiscard]] PictureJob job_for(ItemId item);

  /// A picture whose file turns out not to be its item's content is dropped, and the file's folder
  /// is left to be assembled.
  void store(std::span<const PictureResult> pictures);

  /// The files taken for copies of an item on the evidence of their fingerprints alone.
  [[nodiscard]] std::vector<FileId> unverified(const PathFilter& is_wanted);
  [[nodiscard]] std::filesystem::path path_of(FileId file);
  void store(std::span<const HashedFile> files);

  void delete_thumbnails_of_removed_items();

 private:
  void open_thumbnails();
  /// Runs `work`, and once more on a new file if that of thumbnails is damaged.
  void replacing_damaged_thumbnails(const std::function<void()>& work);
  void store_together(std::span<const PictureResult> pictures);
  bool verify(const HashedFile& file);
  void store_embedding(const PictureResult& picture);

  sql::Database& database_;
  std::filesystem::path thumbnails_file_;
  std::unique_ptr<sql::Database> thumbnails_;
  bool has_found_damage_ = false;
};

}  // namespace shoebox
