#include "end_to_end/program.h"

#include <array>
#include <csignal>
#include <sstream>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/folders.h"

namespace shoebox::testing {

std::vector<nlohmann::json> Outcome::objects() const {
  std::vector<nlohmann::json> parsed;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    parsed.push_back(nlohmann::json::parse(line));
  }
  return parsed;
}

Program::Program(const std::filesystem::path& library, Arguments arguments,
                 const std::string& input, bool on_terminal) {
  const std::filesystem::path program = program_folder() / "shoebox";
  arguments.insert(arguments.begin(), {program, "--library", library, "--today", "2025-10-15"});
  std::vector<char*> words;
  for (std::string& argument : arguments) {
    words.push_back(argument.data());
  }
  words.push_back(nullptr);

  std::array<std::string, 3> paths{streams_ / "input", streams_ / "output", streams_ / "messages"};
  write_file_atomically(paths[0], input);
  if (on_terminal) {
    terminal_ = open_file("/dev/ptmx", O_RDWR | O_NOCTTY);
    ::unlockpt(terminal_.get());
    paths[1] = paths[2] = ::ptsname(terminal_.get());
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < std::ssize(paths); ++stream) {
    posix_spawn_file_actions_addopen(&actions, stream, paths.at(stream).c_str(),
                                     O_RDWR | O_CREAT | O_NOCTTY, S_IRUSR | S_IWUSR);
  }
  const int error = posix_spawn(&process_, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw file_error("run", program, error);
  }
}

void Program::send_signal(int signal) const {
  ::kill(process_, signal);
}

Outcome Program::wait() {
  Outcome outcome;
  std::array<char, 4096> block{};
  for (ssize_t count = 0; (count = ::read(terminal_.get(), block.data(), block.size())) > 0;) {
    outcome.output.append(block.data(), count);
  }
  int status = 0;
  ::waitpid(process_, &status, 0);
  outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  if (!terminal_.is_open()) {
    outcome.output = read_file(streams_ / "output");
    outcome.messages = read_file(streams_ / "messages");
  }
  return outcome;
}

std::vector<std::string> names_in(const nlohmann::json& hits) {
  std::vector<std::string> names;
  for (const nlohmann::json& hit : hits) {
    names.push_back(std::filesystem::path(hit.at("path").get<std::string>()).filename());
  }
  return names;
}

}  // namespace shoebox::testing
