#include "server/media/conversion.h"

#include <cerrno>
#include <csignal>

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/folders.h"
#include "base/platform.h"
#include "server/spawn.h"

namespace shoebox::server {
namespace {

/// The one that was installed with Shoebox, or that it was built with, or else any on the PATH.
std::string ffmpeg_program() {
  for (const std::filesystem::path& program : {program_folder() / "ffmpeg", {SHOEBOX_FFMPEG}}) {
    if (::access(program.c_str(), X_OK) == 0) {
      return program;
    }
  }
  return "ffmpeg";
}

std::vector<std::string> command_line(double start_seconds) {
  // clang-format off
  return {ffmpeg_program(), "-nostdin", "-loglevel", "quiet",
          // It reads the one file that it is handed, and never as a playlist that names others.
          "-protocol_whitelist", "fd",
          "-format_whitelist", "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,dv",
          "-ss", std::to_string(start_seconds), "-i", "fd:",
          "-map", "0:V:0", "-map", "0:a:0?", "-map_metadata", "-1",
          "-vf", "scale='min(1280,iw)':'min(1280,ih)':force_original_aspect_ratio=decrease:force_divisible_by=2,format=yuv420p",
          "-c:v", "libx264", "-preset", "veryfast", "-crf", "23", "-g", "30",
          "-c:a", "aac", "-ac", "2",
          "-movflags", "frag_keyframe+empty_moov+default_base_moof", "-f", "mp4", "pipe:1"};
  // clang-format on
}

}  // namespace

Conversion::Conversion(const Descriptor& video, double start_seconds) {
  auto [reading_end, writing_end] = make_pipe();
  if (!reading_end.is_open()) {
    throw file_error("start", "ffmpeg", errno);
  }
  output_ = std::move(reading_end);
  process_ = spawn(command_line(start_seconds), video, writing_end);
}

Conversion::~Conversion() {
  ::kill(process_, SIGKILL);
  ::waitpid(process_, nullptr, 0);
}

std::string Conversion::next_block() {
  constexpr int longest_wait_ms = 60'000;
  constexpr std::size_t block_size = 65'536;
  pollfd watched{.fd = output_.get(), .events = POLLIN};
  if (::poll(&watched, 1, longest_wait_ms) <= 0) {
    return "";
  }
  std::string block(block_size, '\0');
  block.resize(std::max<ssize_t>(0, ::read(output_.get(), block.data(), block.size())));
  return block;
}

}  // namespace shoebox::server
