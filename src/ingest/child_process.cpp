#include "ingest/child_process.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <string>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/platform.h"
#include "ingest/common/protocol.h"

namespace shoebox {
namespace {

/// Takes over a new descriptor, and moves it above the numbers that the child expects, so that
/// setting up one of those cannot overwrite another.
Descriptor out_of_the_way(Descriptor original, const std::filesystem::path& program) {
  const int number = original.get();
  Descriptor moved(number < 0 ? -1 : ::fcntl(number, F_DUPFD_CLOEXEC, pixels_descriptor + 1));
  if (!moved.is_open()) {
    throw file_error("start", program, errno);
  }
  return moved;
}

/// Ours, after the settings that libraries read as they load. The first of a name counts.
std::vector<char*> child_environment() {
  static std::array<std::string, 3> settings = {"OMP_NUM_THREADS=1", "LC_ALL=C", "TZ=UTC0"};
  std::vector<char*> environment;
  environment.reserve(settings.size());
  for (std::string& setting : settings) {
    environment.push_back(setting.data());
  }
  for (char** variable = own_environment(); *variable != nullptr; ++variable) {
    environment.push_back(*variable);
  }
  environment.push_back(nullptr);
  return environment;
}

pid_t spawn(const std::filesystem::path& program, int socket, int pixels) {
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, socket, socket_descriptor);
  ::posix_spawn_file_actions_adddup2(&actions, pixels, pixels_descriptor);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    ::posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  const short flags = inherit_nothing_else(actions, pixels_descriptor + 1);

  // In a process group of its own, it does not get the terminal's Ctrl-C.
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, flags | POSIX_SPAWN_SETPGROUP);

  std::string name = program;
  const std::array<char*, 2> arguments = {name.data(), nullptr};
  pid_t process = 0;
  const int error_number = ::posix_spawn(&process, name.c_str(), &actions, &attributes,
                                         arguments.data(), child_environment().data());
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error_number != 0) {
    throw file_error("start", program, error_number);
  }
  return process;
}

}  // namespace

ChildProcess::ChildProcess(const std::filesystem::path& program)
    : pixels_(out_of_the_way(make_nameless_file(), program)) {
  auto [ours, theirs] = make_socket_pair();
  if (!ours.is_open() || ::ftruncate(pixels_.get(), shared_pixel_bytes) != 0) {
    throw file_error("start", program, errno);
  }
  socket_ = std::move(ours);
  const Descriptor their_socket = out_of_the_way(std::move(theirs), program);
  process_ = spawn(program, their_socket.get(), pixels_.get());
}

ChildProcess::~ChildProcess() {
  ::kill(process_, SIGKILL);
  // A process that is stuck on a hung mount may not end even now, so the wait has an end.
  constexpr int longest_wait_ms = 2000;
  for (int waited = 0; waited < longest_wait_ms && ::waitpid(process_, nullptr, WNOHANG) == 0;
       ++waited) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

bool ChildProcess::wait_for_bytes(std::chrono::milliseconds longest) const {
  pollfd watched{.fd = socket(), .events = POLLIN};
  int ready = 0;
  do {
    ready = ::poll(&watched, 1, static_cast<int>(longest.count()));
  } while (ready < 0 && errno == EINTR);
  return ready > 0;
}

std::vector<std::uint8_t> ChildProcess::shared_pixels(std::size_t count, std::size_t offset) const {
  std::vector<std::uint8_t> pixels(count);
  if (::pread(pixels_.get(), pixels.data(), count, static_cast<off_t>(offset)) !=
      static_cast<ssize_t>(count)) {
    throw file_error("read", "the decoder's shared memory", errno);
  }
  return pixels;
}

}  // namespace shoebox
