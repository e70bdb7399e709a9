#include <stdexcept>

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/scratch_folder.h"
#include "support/test_photos.h"

namespace shoebox::testing {
namespace {

void run_ffmpeg(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {SHOEBOX_FFMPEG, "-nostdin", "-y", "-v", "error"});
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) {
    pointers.push_back(argument.data());
  }
  pointers.push_back(nullptr);
  pid_t process = 0;
  int status = 0;
  if (::posix_spawn(&process, SHOEBOX_FFMPEG, nullptr, nullptr, pointers.data(), environ) != 0 ||
      ::waitpid(process, &status, 0) < 0 || status != 0) {
    throw std::runtime_error("FFmpeg could not write " + arguments.back());
  }
}

std::string filter_graph(const TestVideo& video) {
  std::string sources;
  std::string labels;
  for (std::size_t index = 0; index < video.colours.size(); ++index) {
    const Colour colour = video.colours[index];
    sources += fmt::format("color=0x{:02x}{:02x}{:02x}:s={}x{}:r=10:d=1[part{}];", colour.red,
                           colour.green, colour.blue, video.width, video.height, index);
    labels += fmt::format("[part{}]", index);
  }
  return fmt::format("{}{}concat=n={}", sources, labels, video.colours.size());
}

}  // namespace

void write_video(const std::filesystem::path& path, const TestVideo& video) {
  const ScratchFolder scratch;
  const std::string plain = scratch / "plain.mp4";
  run_ffmpeg({"-filter_complex", filter_graph(video), "-c:v", "mpeg4", "-q:v", "2", plain});

  std::vector<std::string> arguments = {
      "-display_rotation", std::to_string(video.rotation), "-i", plain, "-c", "copy"};
  for (const auto& [name, value] : video.tags) {
    arguments.insert(arguments.end(), {"-metadata", fmt::format("{}={}", name, value)});
    if (name.starts_with("com.")) {
      arguments.insert(arguments.end(), {"-movflags", "use_metadata_tags"});
    }
  }
  arguments.push_back(path);
  std::filesystem::create_directories(path.parent_path());
  run_ffmpeg(arguments);
}

}  // namespace shoebox::testing
