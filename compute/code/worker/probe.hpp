// What the probes share. A probe takes over the calls of `solve`, and ends its worker when it has
// seen enough, if need be in the middle of a call.
#pragma once

#include <sys/time.h>

#include "compute/code/worker/cpu_main.hpp"
#include "compute/code/worker/probe_records.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the linker's --wrap gives it this name.
extern "C" void __real_speedlab_solve(const speedlab::worker::Value* values);

namespace speedlab::worker {

/// Speedlab passes a probe's settings as variables.
inline long probe_setting(const char* name) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::strtol(text, nullptr, 10) : 0;
}

inline void say_last(const void* bytes, std::size_t count) {
  move_all(static_cast<const char*>(bytes), count,
           [](int, const char* rest, std::size_t left) { return write(fault_stream, rest, left); });
}

inline std::uint32_t whole_calls = 0;

/// `record` writes the last words. Only the first thread to get here does.
[[noreturn]] inline void end_probe(void (*record)()) {
  static int is_ending = 0;
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  while (__atomic_exchange_n(&is_ending, 1, __ATOMIC_ACQ_REL) != 0) pause();
  const ExitReport report{Cause::checker_stop, 0, 0, 0, {}, {}};
  say_last(&report, sizeof report);
  record();
  _exit(EXIT_SUCCESS);
}

template <void (*Record)()>
void end_probe_at_deadline() {
  struct sigaction action{};
  action.sa_handler = [](int) { end_probe(Record); };
  sigaction(SIGALRM, &action, nullptr);
  const long milliseconds = probe_setting("SPEEDLAB_PROBE_MS");
  const itimerval once{{}, {milliseconds / 1000, milliseconds % 1000 * 1000}};
  setitimer(ITIMER_REAL, &once, nullptr);
}

}  // namespace speedlab::worker
