// Clang's way to start the threads on a parallel region. Its runtime could tell a tool of that and
// of tasks, through OMPT, but a connected tool makes tiny tasks a fifth slower in timed runs too.
#pragma once

#include <omp.h>

#include <cstdarg>
#include <utility>

#include "compute/backends/cpu/hooks/wrapping.hpp"

#if __has_cpp_attribute(clang::musttail)
#define SPEEDLAB_JUMP [[clang::musttail]] return
#define SPEEDLAB_ANY_CALLEE __attribute__((no_sanitize("function")))
#else
#define SPEEDLAB_JUMP return
#define SPEEDLAB_ANY_CALLEE
#endif

namespace speedlab::hooks {

template <class To, class From>
To as_function(From function) {
  return reinterpret_cast<To>(reinterpret_cast<void (*)()>(function));
}

/// The call takes a word for each variable that the region uses, and so does the region's function.
constexpr int most_region_words = 64;
using Outlined = void (*)(int* id, int* thread, ...);

// NOLINTNEXTLINE(readability-identifier-naming): the linker's name.
extern "C" [[gnu::weak]] void __real___kmpc_fork_call(void* at, int count, Outlined body, ...);

class OutlinedShare {
 public:
  Outlined body = nullptr;
  void* words[most_region_words]{};

  static void run_traced(int* id, int* thread, const OutlinedShare* share) {
    timeline.begin_share(*thread, omp_get_num_threads());
    share->call(id, thread, std::make_index_sequence<most_region_words>());
    enter(State::barrier);
  }

  /// Words beyond those that the function takes do no harm.
  template <std::size_t... index>
  SPEEDLAB_ANY_CALLEE void call(int* id, int* thread, std::index_sequence<index...>) const {
    body(id, thread, words[index]...);
  }

  template <std::size_t... index>
  void fork_untraced(void* at, int count, std::index_sequence<index...>) const {
    __real___kmpc_fork_call(at, count, body, words[index]...);
  }
};

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): it stands in for one.
inline void fork_traced(void* at, int count, Outlined body, ...) {
  OutlinedShare share{body};
  std::va_list words;
  va_start(words, body);
  for (int index = 0; index < count; ++index) share.words[index] = va_arg(words, void*);
  va_end(words);
  if (!timeline.begin_region()) {
    share.fork_untraced(at, count, std::make_index_sequence<most_region_words>());
    return;
  }
  __real___kmpc_fork_call(at, 1, as_function<Outlined>(OutlinedShare::run_traced), &share);
  timeline.end_region();
}

// The wrapper names just the arguments that are in registers. Its jump leaves the rest in place.
// NOLINTBEGIN(bugprone-macro-parentheses): it is a type.
#if defined(__x86_64__)
#define SPEEDLAB_IN_REGISTERS(Word) Word first, Word second, Word third
#else
#define SPEEDLAB_IN_REGISTERS(Word) Word first, Word second, Word third, Word fourth, Word fifth
#endif
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers): the linker's name.
extern "C" SPEEDLAB_ANY_CALLEE void __wrap___kmpc_fork_call(void* at, int count, void* body,
                                                            SPEEDLAB_IN_REGISTERS(void*)) {
  const bool fits = count <= most_region_words;
  if (is_tracing() && !fits) timeline.note_unseen_work();
  const auto fork = as_function<decltype(&__wrap___kmpc_fork_call)>(
      is_tracing() && fits ? fork_traced : __real___kmpc_fork_call);
  SPEEDLAB_JUMP fork(at, count, body, SPEEDLAB_IN_REGISTERS());
}

}  // namespace speedlab::hooks
