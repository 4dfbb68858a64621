// GCC turns a parallel region into a function, which each thread leaves once its share is done.
// These are the calls that start the threads on it. openmp_calls.txt lists them for the linker.
#pragma once

#include <omp.h>

#include "compute/backends/cpu/hooks/wrapping.hpp"

namespace speedlab::hooks {

using Body = void (*)(void*);

/// One call that starts a team. It is made with `body` and `shared`, which may stand in for GCC's.
class Region {
 public:
  Region(Body own_body, void* own_shared, unsigned threads, void* first_word = nullptr)
      : body(own_body), shared(own_shared), share_{first_word, own_body, own_shared} {
    if (omp_get_level() > 0) return;
    const int team = threads > 0 ? static_cast<int>(threads) : omp_get_max_threads();
    if (team > __atomic_load_n(&largest_team, __ATOMIC_RELAXED))
      __atomic_store_n(&largest_team, team, __ATOMIC_RELAXED);
    if (!is_tracing() || !timeline.begin_region()) return;
    body = run_traced;
    shared = &share_;
  }

  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;

  ~Region() {
    if (body == run_traced) timeline.end_region();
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
    timeline.begin_share(omp_get_thread_num(), omp_get_num_threads());
    static_cast<Share*>(share)->body(static_cast<Share*>(share)->shared);
    enter(State::barrier);
  }

  Share share_;
};

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): the linker's names.
SPEEDLAB_WRAP(void, GOMP_parallel, Body body, void* shared, unsigned threads, unsigned flags) {
  const Region region(body, shared, threads);
  __real_GOMP_parallel(region.body, region.shared, threads, flags);
}

SPEEDLAB_WRAP(void, GOMP_parallel_sections, Body body, void* shared, unsigned threads,
              unsigned count, unsigned flags) {
  const Region region(body, shared, threads);
  __real_GOMP_parallel_sections(region.body, region.shared, threads, count, flags);
}

SPEEDLAB_WRAP(unsigned, GOMP_parallel_reductions, Body body, void* shared, unsigned threads,
              unsigned flags) {
  const Region region(body, shared, threads, *static_cast<void**>(shared));
  return __real_GOMP_parallel_reductions(region.body, region.shared, threads, flags);
}

// A `parallel for` with constant bounds and no static schedule has a call of its own.
#define SPEEDLAB_WRAP_CHUNKED_LOOP(schedule)                                                     \
  SPEEDLAB_WRAP(void, GOMP_parallel_loop_##schedule, Body body, void* shared, unsigned threads,  \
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
  SPEEDLAB_WRAP(void, GOMP_parallel_loop_##schedule, Body body, void* shared, unsigned threads,  \
                long first, long last, long step, unsigned flags) {                              \
    const Region region(body, shared, threads);                                                  \
    __real_GOMP_parallel_loop_##schedule(region.body, region.shared, threads, first, last, step, \
                                         flags);                                                 \
  }
SPEEDLAB_WRAP_RUNTIME_LOOP(runtime)
SPEEDLAB_WRAP_RUNTIME_LOOP(nonmonotonic_runtime)
SPEEDLAB_WRAP_RUNTIME_LOOP(maybe_nonmonotonic_runtime)
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)

}  // namespace speedlab::hooks
