#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>

#include "catalog/write/picture_store.h"
#include "indexing/crew.h"

namespace shoebox {

/// Asks the system to bring the start of a file into memory. A file that cannot be read is left
/// for its worker to report.
void fetch_start(const std::filesystem::path& file, std::uint64_t bytes);

/// Has the disk fetch the next files while the workers are busy with theirs. One thread does so, in
/// order, which spares a spinning disk some seeks. Nothing ever waits for that thread, as a share
/// may hang it for good.
class ReadAhead {
 public:
  struct Reach {
    /// Beyond those whose tasks have started.
    std::size_t files = 0;
    std::uint64_t bytes_of_each = 0;
  };
  /// It must own all that it uses, as it may outlive this object.
  using Fetch = std::function<void(const std::filesystem::path&, std::uint64_t bytes)>;

  /// For a pass that decodes: the next file of each worker, and a few more.
  static Reach for_pictures(const Crew& crew) {
    return {.files = crew.size() + 4, .bytes_of_each = std::uint64_t{16} << 20};
  }

  explicit ReadAhead(Reach reach, Fetch fetch = fetch_start);
  ~ReadAhead();
  ReadAhead(const ReadAhead&) = delete;
  ReadAhead& operator=(const ReadAhead&) = delete;

  /// The same task, whose file is fetched shortly before its turn. Tasks must start in about the
  /// order in which they come here. The path is absolute.
  [[nodiscard]] Crew::Task prepare(const std::filesystem::path& file, Crew::Task task);
  /// For the best copy of a picture.
  [[nodiscard]] Crew::Task prepare(const PictureJob& job, Crew::Task task);

 private:
  struct Queue;
  std::shared_ptr<Queue> queue_;
};

}  // namespace shoebox
