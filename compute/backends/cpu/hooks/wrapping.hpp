// The linker's --wrap=NAME sends a program's calls of NAME to __wrap_NAME, and __real_NAME to NAME.
#pragma once

#include "compute/backends/cpu/hooks/thread_timeline.hpp"

/// The real call is weak, since a runtime may lack it.
#define SPEEDLAB_WRAP(Result, call, ...)                      \
  extern "C" [[gnu::weak]] Result __real_##call(__VA_ARGS__); \
  extern "C" Result __wrap_##call(__VA_ARGS__)

/// A call in which the thread waits. The traced way is a function apart, so that a timed run pays
/// for one comparison, and then jumps to the real call.
// NOLINTBEGIN(bugprone-macro-parentheses): the lists bring their own.
#define SPEEDLAB_WRAP_WAIT(state, Result, call, parameters, arguments)     \
  extern "C" [[gnu::weak]] Result __real_##call parameters;                \
  [[gnu::noinline]] static Result traced_##call parameters {               \
    const speedlab::hooks::InState waiting(speedlab::hooks::State::state); \
    return __real_##call arguments;                                        \
  }                                                                        \
  extern "C" Result __wrap_##call parameters {                             \
    if (speedlab::hooks::is_tracing()) return traced_##call arguments;     \
    return __real_##call arguments;                                        \
  }
// NOLINTEND(bugprone-macro-parentheses)
