#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "catalog/sql/database.h"
#include "ingest/scan.h"
#include "records/file_facts.h"

namespace shoebox {

/// Never given to another file. A file that moves gets a new one.
enum class FileId : std::uint32_t {};

/// What was learnt from the start of a file.
struct FileReading {
  MediaFile file;
  /// Equal for identical files, and seldom for others.
  std::uint64_t fingerprint = 0;
  /// Empty when the file is no photo or video.
  std::optional<FileFacts> facts;
  /// Why there are no facts.
  std::optional<std::string> problem;
};

/// The library's picture of the disk: roots, and the files under them.
class FileStore {
 public:
  struct Entry {
    FileId id{};
    /// Empty when an earlier reader made its facts, so that it must be read again.
    std::optional<std::uint64_t> signature;
  };

  explicit FileStore(sql::Database& database);

  [[nodiscard]] std::vector<std::filesystem::path> roots();
  void record_root(const std::filesystem::path& root, bool is_offline);
  /// As of its last scan.
  [[nodiscard]] bool is_offline(const std::filesystem::path& root);
  void forget_root(const std::filesystem::path& root);

  /// By name. `folder` ends with a slash.
  [[nodiscard]] std::unordered_map<std::string, Entry> entries_in(std::string_view folder);

  /// Visits the files under a folder, at any depth, or the one file with that path.
  void visit_under(
      const std::filesystem::path& root,
      const std::function<void(FileId, std::string_view folder, std::string_view name)>& visit);

  [[nodiscard]] bool has_files_under(const std::filesystem::path& root);

  /// Files are newcomers from when they are first stored until end_newcomers(), in whichever run.
  [[nodiscard]] bool has_newcomers();
  /// The older files whose fingerprint and signature a newcomer has, in ascending order.
  [[nodiscard]] std::vector<FileId> come_again();
  void end_newcomers();

  /// Adds to a queue that lasts as long as this object. It spills to disk, so it can be long.
  void queue_unread(const MediaFile& file);
  [[nodiscard]] std::optional<MediaFile> next_unread();

  /// Adds or replaces a file, and leaves its folder to be assembled.
  void store(const FileReading& reading);
  void remove(FileId file);

 private:
  std::int64_t folder_id(std::string_view path);
  std::int64_t last_old_file();
  void unsettle_partners_of(FileId file);

  sql::Database& database_;
  std::int64_t last_unread_ = 0;
};

}  // namespace shoebox
