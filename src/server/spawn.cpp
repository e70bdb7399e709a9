#include "server/spawn.h"

#include <csignal>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/folders.h"
#include "base/platform.h"

namespace shoebox::server {

pid_t spawn(std::vector<std::string> words, const Descriptor& input, const Descriptor& output) {
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (const auto& [ours, theirs] :
       {std::pair(input.get(), STDIN_FILENO), std::pair(output.get(), STDOUT_FILENO),
        std::pair(-1, STDERR_FILENO)}) {
    if (ours >= 0) {
      ::posix_spawn_file_actions_adddup2(&actions, ours, theirs);
    } else {
      ::posix_spawn_file_actions_addopen(&actions, theirs, "/dev/null", O_RDWR, 0);
    }
  }
  const short flags = inherit_nothing_else(actions, STDERR_FILENO + 1);

  // It would otherwise inherit the signals that the server blocks or ignores.
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  ::posix_spawnattr_setflags(
      &attributes, flags | POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);
  pid_t process = 0;
  const int error_number = ::posix_spawnp(&process, arguments[0], &actions, &attributes,
                                          arguments.data(), own_environment());
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error_number != 0) {
    throw file_error("start", words[0], error_number);
  }
  return process;
}

bool open_in_browser(const std::string& url) {
#ifdef __APPLE__
  const char* opener = "open";
  const bool has_screen = !environment_variable("SSH_CONNECTION");
#else
  // Under WSL, the browser is Windows's.
  const bool is_on_windows = environment_variable("WSL_DISTRO_NAME").has_value();
  const char* opener = is_on_windows ? "wslview" : "xdg-open";
  const bool has_screen =
      is_on_windows || environment_variable("DISPLAY") || environment_variable("WAYLAND_DISPLAY");
#endif
  if (!has_screen) {
    return false;
  }
  try {
    const pid_t process = spawn({opener, url});
    // It may last as long as the browser does.
    std::thread([process] { ::waitpid(process, nullptr, 0); }).detach();
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace shoebox::server
