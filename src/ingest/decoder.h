#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ingest/scan.h"
#include "records/content_hash.h"
#include "records/file_facts.h"
#include "records/picture.h"
#include "shoebox/error.h"

namespace shoebox {

/// Why one file could not be read. The numbers may be stored.
enum class FileFailure : std::uint8_t {
  // Not the file's fault: record nothing, and try again on the next run.
  vanished = 0,    ///< It is no longer there.
  unreadable = 1,  ///< No permission, or a failing disk.
  cancelled = 2,
  // Report these once, and do not try again until the file changes.
  not_media = 3,  ///< Empty, or neither a photo nor a video.
  damaged = 4,    ///< No pixel of it can be decoded.
  too_large = 5,  ///< Beyond the limits of ingest/limits.h.
  crashed = 6,
  timed_out = 7,
};

/// Costs one file, and leaves the Decoder ready for the next. The message names the file.
class FileError : public Error {
 public:
  FileError(FileFailure failure, const std::string& message)
      : Error(failure == FileFailure::vanished ? ErrorKind::not_found : ErrorKind::bad_input,
              message),
        failure_(failure) {}

  [[nodiscard]] FileFailure failure() const { return failure_; }

 private:
  FileFailure failure_;
};

struct DecodeRequest {
  /// The picture is squashed to a square with this many pixels a side.
  int square_side = 224;
  /// Details::sidecar_orientation. Without it, the file's own applies.
  std::optional<int> orientation;
  /// Which frame of a video; the middle one by default. Stills ignore it.
  std::optional<std::chrono::milliseconds> video_time;
  /// Turn it off for further frames of a video, since hashing reads the whole file.
  bool wants_hash = true;
  /// Above zero, asks also for the picture in its own shape, with at most this many pixels on its
  /// longer side (up to 4096). It is never enlarged, and may fall a quarter short where that is
  /// quicker.
  int picture_side = 0;
  /// The square shows the middle of the picture, in proportion, instead of all of it.
  bool crops_square = false;
  /// Leaves the square and the thumbnail empty.
  bool wants_only_picture = false;
};

struct Decoded {
  /// All zeros unless it was wanted.
  ContentHash hash;
  /// Upright sRGB, three bytes a pixel, row by row. What was transparent is white.
  std::vector<std::uint8_t> square;
  /// An upright JPEG in the picture's own shape, at most 384 pixels long: about 20 kB.
  std::string thumbnail;
  /// Such as for a truncated picture. Each is a sentence without the file's path.
  std::vector<std::string> warnings;
  /// Upright. Empty unless it was wanted.
  Picture picture;
  /// The file has more pixels than `picture`.
  bool has_more_detail = false;
};

struct DecoderSettings {
  /// Asked ten times a second while waiting, when set. True ends the call with `cancelled`.
  std::function<bool()> is_cancelled;
  /// For one try. A file on which the child hangs or crashes gets two.
  std::chrono::milliseconds time_limit = std::chrono::seconds(60);
  /// By default, shoebox-decode beside the running program.
  std::filesystem::path program;
};

/// Reads files through a child program, which starts on first use (about 60 ms), again after a
/// crash, and ends with this object. It uses one core while the caller waits, at the priority of
/// the thread that started it. One caller at a time: make one for each thread.
///
/// Both calls throw FileError for what concerns one file. Any other Error means that the child
/// cannot be started, so that no file can be read.
class Decoder {
 public:
  explicit Decoder(DecoderSettings settings = {});
  ~Decoder();
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  /// Reads the file's headers and its sidecars, in about a millisecond. Damaged metadata and
  /// broken sidecars give warnings. A file for which this succeeds belongs to an item, even if
  /// decode() then fails.
  [[nodiscard]] FileFacts read_facts(const MediaFile& file);

  /// Reads the file once, and decodes it once, at reduced scale.
  [[nodiscard]] Decoded decode(const std::filesystem::path& file, const DecodeRequest& request);

 private:
  class Child;
  std::unique_ptr<Child> child_;
};

/// The hash that Decoder::decode() gives, without decoding and without a child program. Throws
/// FileError: `vanished`, `unreadable` or `cancelled`. Thread-safe.
[[nodiscard]] ContentHash hash_file(const std::filesystem::path& file,
                                    const std::function<bool()>& is_cancelled = {});

}  // namespace shoebox
