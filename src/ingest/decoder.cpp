#include "ingest/decoder.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/disk.h"
#include "base/folders.h"
#include "ingest/child_process.h"
#include "ingest/common/protocol.h"
#include "ingest/common/reading.h"
#include "ingest/stored_facts.h"

namespace shoebox {

using namespace std::chrono_literals;

namespace {

FileError share_is_away(const std::string& path) {
  return ReadFailure(FileFailure::vanished, "its share does not answer").about(path);
}

}  // namespace

/// Keeps a child process running, and replaces it whenever it is in doubt.
class Decoder::Child {
 public:
  explicit Child(DecoderSettings settings) : settings_(std::move(settings)) {
    if (settings_.program.empty()) {
      settings_.program = program_folder() / "shoebox-decode";
    }
  }

  [[nodiscard]] const DecoderSettings& settings() const { return settings_; }
  /// Only after run() has returned.
  [[nodiscard]] const ChildProcess& process() const { return *process_; }

  /// Throws FileError instead of giving a reply with a failure.
  DecoderReply run(const Job& job) {
    if (Disk(job.path).is_silent()) {
      throw share_is_away(job.path);
    }
    DecoderReply reply;
    try {
      reply = exchange_with_second_try(job);
    } catch (const ReadFailure& failure) {
      process_.reset();
      throw blame(failure, job.path);
    }
    if (reply.failure) {
      throw blame(ReadFailure(*reply.failure, reply.cause), job.path);
    }
    return reply;
  }

 private:
  [[nodiscard]] bool has_lost_share(const std::string& path) const {
    return Disk(path).share() && !can_be_reached(path, settings_.is_cancelled);
  }

  /// A file is not held to account for a share that went away under it.
  [[nodiscard]] FileError blame(const ReadFailure& failure, const std::string& path) const {
    const bool is_cancelled = failure.failure() == FileFailure::cancelled;
    return !is_cancelled && has_lost_share(path) ? share_is_away(path) : failure.about(path);
  }

  /// A crash or a delay is held against a file until it changes, and may be due to a computer that
  /// is short of memory or a disk that is slow to wake.
  DecoderReply exchange_with_second_try(const Job& job) {
    try {
      return exchange(pack(job));
    } catch (const ReadFailure& failure) {
      if (failure.failure() == FileFailure::cancelled || has_lost_share(job.path)) {
        throw;
      }
    }
    process_.reset();
    return exchange(pack(job));
  }

  DecoderReply exchange(std::string_view job) {
    // A child that died while idle is not this file's fault.
    if (process_ && process_->wait_for_bytes(0ms)) {
      process_.reset();
    }
    if (!process_) {
      start();
    }
    if (send_message(process_->socket(), job)) {
      if (const auto reply = receive(settings_.time_limit)) {
        try {
          return unpack<DecoderReply>(*reply);
        } catch (const Error&) {
          throw ReadFailure(FileFailure::crashed, "it confused the decoder");
        }
      }
    }
    throw ReadFailure(FileFailure::crashed, "the decoder crashed on it, or ran out of memory");
  }

  void start() {
    constexpr std::chrono::seconds longest_start{120};
    process_.emplace(settings_.program);
    try {
      if (receive(longest_start) == greeting) {
        return;
      }
    } catch (const ReadFailure& failure) {
      if (failure.failure() == FileFailure::cancelled) {
        throw;
      }
    }
    process_.reset();
    throw Error(ErrorKind::unsupported,
                fmt::format("{} does not start, or is of another release. Run it by itself to see "
                            "why, or build Shoebox again.",
                            settings_.program.native()));
  }

  /// Counts waits instead of reading a clock, so time spent suspended is not held against a file.
  std::optional<std::string> receive(std::chrono::milliseconds time_limit) {
    constexpr auto step = 100ms;
    auto waited = 0ms;
    return receive_message(process_->socket(), [&] {
      while (!process_->wait_for_bytes(step)) {
        if (settings_.is_cancelled && settings_.is_cancelled()) {
          throw ReadFailure(FileFailure::cancelled, "reading was stopped");
        }
        waited += step;
        if (waited >= time_limit) {
          throw ReadFailure(FileFailure::timed_out,
                            fmt::format("it took over {:g} seconds", time_limit / 1.0s));
        }
      }
    });
  }

  DecoderSettings settings_;
  std::optional<ChildProcess> process_;
};

Decoder::Decoder(DecoderSettings settings) : child_(std::make_unique<Child>(std::move(settings))) {}

Decoder::~Decoder() = default;

FileFacts Decoder::read_facts(const MediaFile& file) {
  const DecoderReply reply = child_->run({.path = file.path,
                                          .xmp_sidecars = file.xmp_sidecars,
                                          .takeout_sidecars = file.takeout_sidecars});
  return deserialise_facts(reply.facts);
}

Decoded Decoder::decode(const std::filesystem::path& file, const DecodeRequest& request) {
  if (request.square_side < 1 || request.square_side > limits::square_side) {
    throw Error(ErrorKind::unsupported,
                fmt::format("The model wants pictures of {} pixels a side. Use one that takes at "
                            "most {}.",
                            request.square_side, limits::square_side));
  }
  DecodeRequest limited = request;
  limited.picture_side = std::clamp(request.picture_side, 0, limits::picture_side);
  DecoderReply reply = child_->run({.path = std::filesystem::absolute(file), .decode = limited});
  const int square_side = request.wants_only_picture ? 0 : request.square_side;
  Decoded decoded{.square = child_->process().shared_pixels(square_side * square_side * 3),
                  .thumbnail = std::move(reply.thumbnail),
                  .warnings = std::move(reply.warnings)};
  decoded.has_more_detail = reply.has_more_detail;
  Picture& picture = decoded.picture;
  picture.width = std::clamp(reply.picture_width, 0, limited.picture_side);
  picture.height = std::clamp(reply.picture_height, 0, limited.picture_side);
  picture.bytes =
      child_->process().shared_pixels(picture.row_bytes() * picture.height, shared_picture_offset);
  if (request.wants_hash) {
    // A long video is hashed here, where the time limit does not apply.
    decoded.hash = reply.hash ? *reply.hash : hash_file(file, child_->settings().is_cancelled);
  }
  return decoded;
}

ContentHash hash_file(const std::filesystem::path& file,
                      const std::function<bool()>& is_cancelled) {
  try {
    const auto hash =
        Disk(std::filesystem::absolute(file), is_cancelled).ask([file](const Pulse& pulse) {
          return InputFile(file).hash([&pulse] { return !pulse(); });
        });
    if (!hash) {
      throw share_is_away(file);
    }
    return *hash;
  } catch (const ReadFailure& failure) {
    throw failure.about(file.native());
  }
}

}  // namespace shoebox
