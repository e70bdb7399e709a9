#include "ingest/decoding_program/confinement.h"

#include <cerrno>
#include <thread>

#include <poll.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "ingest/limits.h"

namespace shoebox {
namespace {

void limit_memory() {
  // Sanitizers reserve terabytes.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  const rlimit memory{limits::decoder_memory, limits::decoder_memory};
  ::setrlimit(RLIMIT_DATA, &memory);
#endif
#ifdef __GLIBC__
  // One heap for all threads, which keeps an ordinary photo's buffers for the next and gives a
  // huge one's back.
  ::mallopt(M_ARENA_MAX, 1);
  ::mallopt(M_MMAP_THRESHOLD, 16 * limits::mebibyte);
  ::mallopt(M_TRIM_THRESHOLD, 32 * limits::mebibyte);
#endif
}

/// Some codecs start a thread for each core, and every stack counts against the limit.
void shrink_thread_stacks() {
#ifdef __linux__
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, limits::mebibyte);
  ::pthread_setattr_default_np(&attributes);
  ::pthread_attr_destroy(&attributes);
#endif
}

// PR_SET_PDEATHSIG would fire when the parent's thread ends, and not its process.
void end_with([[maybe_unused]] int socket) {
#ifdef POLLRDHUP
  pollfd watched{.fd = socket, .events = POLLRDHUP};
  while (::poll(&watched, 1, -1) < 0 && errno == EINTR) {
  }
#else
  // An orphan is given another parent.
  for (const pid_t parent = ::getppid(); parent != 1 && ::getppid() == parent;) {
    ::sleep(1);
  }
#endif
  ::_exit(0);
}

}  // namespace

void confine_this_process(int socket) {
  limit_memory();
  shrink_thread_stacks();
  // A dump would hold someone's photo.
  const rlimit no_dump{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_dump);
  std::thread(end_with, socket).detach();
}

}  // namespace shoebox

#ifdef __SANITIZE_THREAD__
/// This program's only other threads are libvips's, whose locks the sanitizer cannot see.
extern "C" const char* __tsan_default_options() {
  return "report_bugs=0";
}
#endif
