#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/common/byte_coding.h"
#include "ingest/decoder.h"
#include "ingest/limits.h"

// What passes between a Decoder and shoebox-decode. The child sends its greeting, then one
// DecoderReply for each Job, over a socket. Pixels go through shared memory.

namespace shoebox {

inline constexpr int socket_descriptor = 3;
inline constexpr int pixels_descriptor = 4;
/// The square comes first, then the picture.
inline constexpr std::size_t shared_picture_offset = limits::square_side * limits::square_side * 3;
inline constexpr std::size_t shared_pixel_bytes =
    shared_picture_offset + limits::picture_side * limits::picture_side * 3;

/// Change the number with the messages, so that programs of two releases refuse each other.
inline constexpr std::string_view greeting = "shoebox-decode 3";

struct Job {
  std::string path;
  std::vector<std::string> xmp_sidecars;
  std::vector<std::string> takeout_sidecars;
  /// Without it, the job is to read facts.
  std::optional<DecodeRequest> decode;
};

struct DecoderReply {
  std::optional<FileFailure> failure;
  /// Of the failure, as in ReadFailure.
  std::string cause;
  /// As serialise_facts() gives them.
  std::string facts;
  /// Absent when the file was not read whole.
  std::optional<ContentHash> hash;
  std::string thumbnail;
  std::vector<std::string> warnings;
  int picture_width = 0;
  int picture_height = 0;
  bool has_more_detail = false;
};

void list_fields(auto& coder, DecodeRequest& request) {
  coder(request.square_side, request.orientation, request.video_time, request.wants_hash,
        request.picture_side, request.crops_square, request.wants_only_picture);
}

void list_fields(auto& coder, Job& job) {
  coder(job.path, job.xmp_sidecars, job.takeout_sidecars, job.decode);
}

void list_fields(auto& coder, ContentHash& hash) {
  for (std::uint8_t& byte : hash.bytes) {
    coder(byte);
  }
}

void list_fields(auto& coder, DecoderReply& reply) {
  coder(reply.failure, reply.cause, reply.facts, reply.hash, reply.thumbnail, reply.warnings,
        reply.picture_width, reply.picture_height, reply.has_more_detail);
}

template <typename Message>
std::string pack(const Message& message) {
  ByteWriter writer;
  writer(message);
  return writer.bytes();
}

template <typename Message>
Message unpack(std::string_view bytes) {
  ByteReader reader(bytes);
  Message message;
  reader(message);
  reader.finish();
  return message;
}

/// False when the other end has gone.
bool send_message(int socket, std::string_view message);

/// Empty when the other end has gone, or talks nonsense. `wait_for_bytes` is called before each
/// read, when set, and may throw.
std::optional<std::string> receive_message(int socket,
                                           const std::function<void()>& wait_for_bytes = {});

}  // namespace shoebox
