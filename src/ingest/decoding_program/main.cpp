// shoebox-decode: reads files for a Decoder, so that a codec's crash cannot harm the library.

#include <algorithm>
#include <cstdio>
#include <new>

#include <sys/mman.h>

#include "ingest/common/protocol.h"
#include "ingest/common/reading.h"
#include "ingest/decoding_program/confinement.h"
#include "ingest/decoding_program/facts.h"
#include "ingest/decoding_program/pixels/still.h"
#include "ingest/decoding_program/views.h"
#include "ingest/stored_facts.h"

namespace shoebox {
namespace {

DecoderReply do_job(const Job& job, std::uint8_t* shared_pixels) {
  if (!job.decode) {
    return {.facts = serialise_facts(read_facts(job))};
  }
  Views views = make_views(job.path, *job.decode);
  std::ranges::copy(views.square.bytes, shared_pixels);
  std::ranges::copy(views.picture.bytes, shared_pixels + shared_picture_offset);
  DecoderReply reply{.hash = views.hash,
                     .thumbnail = std::move(views.thumbnail),
                     .picture_width = views.picture.width,
                     .picture_height = views.picture.height,
                     .has_more_detail = views.has_more_detail};
  if (views.is_damaged) {
    reply.warnings.emplace_back("Part of its picture is missing or damaged.");
  }
  return reply;
}

DecoderReply answer(const Job& job, std::uint8_t* shared_pixels) {
  try {
    return do_job(job, shared_pixels);
  } catch (const ReadFailure& failure) {
    return {.failure = failure.failure(), .cause = failure.what()};
  } catch (const std::bad_alloc&) {
    return {.failure = FileFailure::too_large,
            .cause = "it needs more memory than the decoder may use"};
  } catch (const std::exception& error) {
    return {.failure = FileFailure::damaged, .cause = error.what()};
  }
}

int serve(const char* program) {
  void* shared_pixels =
      ::mmap(nullptr, shared_pixel_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, pixels_descriptor, 0);
  if (shared_pixels == MAP_FAILED) {
    std::fputs("This program works, but only shoebox can use it. Run: shoebox index FOLDER\n",
               stderr);
    return 2;
  }
  confine_this_process(socket_descriptor);
  start_still_decoders(program);
  send_message(socket_descriptor, greeting);
  while (const auto job = receive_message(socket_descriptor)) {
    send_message(socket_descriptor,
                 pack(answer(unpack<Job>(*job), static_cast<std::uint8_t*>(shared_pixels))));
  }
  return 0;
}

}  // namespace
}  // namespace shoebox

int main(int /*count*/, char** arguments) {
  try {
    return shoebox::serve(arguments[0]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "shoebox-decode: %s\n", error.what());
    return 2;
  }
}
