#pragma once

#include <dlfcn.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <ctime>

#include "compute/code/worker/messages.hpp"

// The worker's line to Speedlab, what comes down it first, and the worker's clock.

namespace speedlab::worker {

/// Speedlab closes the channel when it is done with the worker.
template <class Pointer, class Move>
void move_all(Pointer bytes, std::size_t count, Move move) {
  while (count > 0) {
    const ssize_t moved = move(channel_stream, bytes, count);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) _exit(EXIT_SUCCESS);
    bytes += moved;
    count -= moved;
  }
}

inline void receive(void* bytes, std::size_t count) {
  move_all(static_cast<char*>(bytes), count, read);
}

inline void send(const void* bytes, std::size_t count) {
  move_all(static_cast<const char*>(bytes), count, write);
}

inline Setup setup;

/// A file may define clock_gettime, so the C library's is looked up by name.
inline int (*read_clock)(clockid_t, timespec*) = clock_gettime;

/// To be called before the constructors of the user's globals.
inline void receive_setup() {
  receive(&setup, sizeof setup);
  if (void* own = dlsym(RTLD_NEXT, "clock_gettime"))
    read_clock = reinterpret_cast<decltype(read_clock)>(own);
}

inline void install(Filter& filter) {
  const sock_fprog program{static_cast<unsigned short>(filter.bytes / sizeof(sock_filter)),
                           reinterpret_cast<sock_filter*>(filter.program)};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

inline double nanoseconds(clockid_t clock = CLOCK_MONOTONIC) {
  static time_t first_second = -1;  // Counted from there, a double holds every nanosecond.
  timespec now{};
  read_clock(clock, &now);
  if (clock == CLOCK_MONOTONIC && first_second < 0) first_second = now.tv_sec;
  const time_t origin = clock == CLOCK_MONOTONIC ? first_second : 0;
  return static_cast<double>(now.tv_sec - origin) * 1e9 + static_cast<double>(now.tv_nsec);
}

}  // namespace speedlab::worker
