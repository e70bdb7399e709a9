#include "base/platform.h"

#include <cstdlib>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>
#ifdef __APPLE__
#include <crt_externs.h>
#endif

#include "base/folders.h"

namespace shoebox {
namespace {

std::array<Descriptor, 2> owning(int status, const std::array<int, 2>& ends) {
  if (status != 0) {
    return {};
  }
#ifndef __linux__
  for (const int end : ends) {
    ::fcntl(end, F_SETFD, FD_CLOEXEC);
  }
#endif
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace

std::array<Descriptor, 2> make_pipe() {
  std::array<int, 2> ends{};
#ifdef __linux__
  const int status = ::pipe2(ends.data(), O_CLOEXEC);
#else
  const int status = ::pipe(ends.data());
#endif
  return owning(status, ends);
}

std::array<Descriptor, 2> make_socket_pair() {
  std::array<int, 2> ends{};
#ifdef __linux__
  const int status = ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
#else
  const int status = ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
#endif
  return owning(status, ends);
}

Descriptor make_nameless_file() {
#ifdef __linux__
  return Descriptor(::memfd_create("shoebox", MFD_CLOEXEC));
#else
  std::string name = environment_variable("TMPDIR").value_or("/tmp") + "/shoebox-XXXXXX";
  Descriptor file(::mkostemp(name.data(), O_CLOEXEC));
  if (file.is_open()) {
    ::unlink(name.c_str());
  }
  return file;
#endif
}

short inherit_nothing_else([[maybe_unused]] posix_spawn_file_actions_t& actions,
                           [[maybe_unused]] int first_unused) {
#ifdef __APPLE__
  return POSIX_SPAWN_CLOEXEC_DEFAULT;
#else
  ::posix_spawn_file_actions_addclosefrom_np(&actions, first_unused);
  return 0;
#endif
}

char** own_environment() {
#ifdef __APPLE__
  return *::_NSGetEnviron();
#else
  return environ;
#endif
}

}  // namespace shoebox
