// GCC turns OpenMP's directives into calls of its runtime. The linker's --wrap sends those that
// start threads, wait for them or make tasks here; recipes.cpp has the same list of names.
#pragma once

#include <omp.h>

#include "compute/code/worker/thread_timeline.hpp"

namespace speedlab::worker {

inline ThreadTimeline timeline;
inline int largest_team = 0;
/// Threads run tasks while they wait at a barrier, so a timeline would show that work as waiting.
inline bool makes_tasks = false;

using Body = void (*)(void*);

/// One call that starts a team. It is made with `body` and `shared`, which may stand in for GCC's.
class Region {
 public:
  Region(Body own_body, void* own_shared, unsigned threads, void* first_word = nullptr)
      : body(own_body), shared(own_shared), share_{first_word, own_body, own_shared} {
    if (omp_get_level() > 0) return;
    const int team = threads > 0 ? static_cast<int>(threads) : omp_get_max_threads();
    largest_team = team > largest_team ? team : largest_team;
    if (!timeline.is_on) return;
    timeline.end_alone();
    body = run_traced;
    shared = &share_;
  }

  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;

  ~Region() {
    if (body == run_traced) timeline.begin_alone();
  }

  Body body;
  void* shared;

 private:
  struct Share {
    void* first_word;  ///< Where the runtime looks for a region's task reductions.
    Body body;
    void* shared;
  };

  static void run_traced(void* share) {
    timeline.begin(omp_get_thread_num());
    static_cast<Share*>(share)->body(static_cast<Share*>(share)->shared);
    timeline.end(omp_get_thread_num());
  }

  Share share_;
};

template <class Wait>
void wait_untraced(const Wait& wait) {
  const bool is_traced = timeline.is_on && omp_get_level() == 1;
  if (is_traced) timeline.end(omp_get_thread_num());
  wait();
  if (is_traced) timeline.begin(omp_get_thread_num());
}

inline void note_task() {
  if (!__atomic_load_n(&makes_tasks, __ATOMIC_RELAXED))
    __atomic_store_n(&makes_tasks, true, __ATOMIC_RELAXED);
}

// The real calls are weak, since an older runtime lacks some.
// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): the linker's names.
#define SPEEDLAB_WRAP(Result, call, ...)                           \
  extern "C" [[gnu::weak]] Result __real_GOMP_##call(__VA_ARGS__); \
  extern "C" Result __wrap_GOMP_##call(__VA_ARGS__)

SPEEDLAB_WRAP(void, parallel, Body body, void* shared, unsigned threads, unsigned flags) {
  const Region region(body, shared, threads);
  __real_GOMP_parallel(region.body, region.shared, threads, flags);
}

SPEEDLAB_WRAP(void, parallel_sections, Body body, void* shared, unsigned threads, unsigned count,
              unsigned flags) {
  const Region region(body, shared, threads);
  __real_GOMP_parallel_sections(region.body, region.shared, threads, count, flags);
}

SPEEDLAB_WRAP(unsigned, parallel_reductions, Body body, void* shared, unsigned threads,
              unsigned flags) {
  const Region region(body, shared, threads, *static_cast<void**>(shared));
  return __real_GOMP_parallel_reductions(region.body, region.shared, threads, flags);
}

// A `parallel for` with constant bounds and no static schedule has a call of its own.
#define SPEEDLAB_WRAP_CHUNKED_LOOP(schedule)                                                     \
  SPEEDLAB_WRAP(void, parallel_loop_##schedule, Body body, void* shared, unsigned threads,       \
                long first, long last, long step, long chunk, unsigned flags) {                  \
    const Region region(body, shared, threads);                                                  \
    __real_GOMP_parallel_loop_##schedule(region.body, region.shared, threads, first, last, step, \
                                         chunk, flags);                                          \
  }
SPEEDLAB_WRAP_CHUNKED_LOOP(dynamic)
SPEEDLAB_WRAP_CHUNKED_LOOP(guided)
SPEEDLAB_WRAP_CHUNKED_LOOP(nonmonotonic_dynamic)
SPEEDLAB_WRAP_CHUNKED_LOOP(nonmonotonic_guided)

#define SPEEDLAB_WRAP_RUNTIME_LOOP(schedule)                                                     \
  SPEEDLAB_WRAP(void, parallel_loop_##schedule, Body body, void* shared, unsigned threads,       \
                long first, long last, long step, unsigned flags) {                              \
    const Region region(body, shared, threads);                                                  \
    __real_GOMP_parallel_loop_##schedule(region.body, region.shared, threads, first, last, step, \
                                         flags);                                                 \
  }
SPEEDLAB_WRAP_RUNTIME_LOOP(runtime)
SPEEDLAB_WRAP_RUNTIME_LOOP(nonmonotonic_runtime)
SPEEDLAB_WRAP_RUNTIME_LOOP(maybe_nonmonotonic_runtime)

SPEEDLAB_WRAP(void, barrier, ) { wait_untraced(__real_GOMP_barrier); }
SPEEDLAB_WRAP(void, loop_end, ) { wait_untraced(__real_GOMP_loop_end); }
SPEEDLAB_WRAP(void, sections_end, ) { wait_untraced(__real_GOMP_sections_end); }

SPEEDLAB_WRAP(void*, single_copy_start, ) {
  void* values = nullptr;
  wait_untraced([&] { values = __real_GOMP_single_copy_start(); });
  return values;
}

SPEEDLAB_WRAP(void, task, Body body, void* shared, void* copy, long size, long alignment,
              bool deferred, unsigned flags, void* depend, int priority, void* detach) {
  note_task();
  __real_GOMP_task(body, shared, copy, size, alignment, deferred, flags, depend, priority, detach);
}

#define SPEEDLAB_WRAP_TASK_LOOP(call, Counter)                                                   \
  SPEEDLAB_WRAP(void, call, Body body, void* shared, void* copy, long size, long alignment,      \
                unsigned flags, unsigned long tasks, int priority, Counter first, Counter last,  \
                Counter step) {                                                                  \
    note_task();                                                                                 \
    __real_GOMP_##call(body, shared, copy, size, alignment, flags, tasks, priority, first, last, \
                       step);                                                                    \
  }
SPEEDLAB_WRAP_TASK_LOOP(taskloop, long)
SPEEDLAB_WRAP_TASK_LOOP(taskloop_ull, unsigned long long)
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)

}  // namespace speedlab::worker
