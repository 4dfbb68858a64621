#pragma once

#include <omp.h>
#include <unistd.h>

#include "compute/code/worker/channel.hpp"
#include "compute/code/worker/openmp_calls.hpp"
#include "compute/code/worker/race_ordering.hpp"

// A race shows only if two threads do the work that collides. Left alone, the first thread takes
// every `single` and most small chunks and tasks, so these calls spread the work.

namespace speedlab::worker {

inline int schedules_tried = 0;
inline int lane_teams_left = 0;

/// Before each case: they take turns with two schedules.
inline void vary_schedule() {
  constexpr int lane_teams = 32;
  ++schedules_tried;
  lane_teams_left = lane_teams;
  if ((schedules_tried + setup.first_schedule) % 2 == 0) {
    omp_set_schedule(omp_sched_static, 0);
  } else {
    omp_set_schedule(omp_sched_dynamic, 1);
  }
}

/// Long enough for a sleeping thread to wake, and take its share.
inline void let_others_in() {
  static thread_local int turns_left = 1000;
  if (omp_get_num_threads() > 1 && turns_left-- > 0) usleep(100);
}

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): the linker's names.
extern "C" int __wrap___kmpc_single(void* /*place*/, int /*thread*/) {
  const bool is_last = (schedules_tried + setup.first_schedule) % 2 == 1;
  return omp_get_thread_num() == (is_last ? omp_get_num_threads() - 1 : 0) ? 1 : 0;
}

extern "C" void __wrap___kmpc_end_single(void* /*place*/, int /*thread*/) {}

/// A thread with a loop's first chunk waits a while for another to ask, however busy the machine.
inline void after_asking_for_chunk(bool has_one) {
  static int all_requests = 0;
  static thread_local int own_latest = 0;
  static thread_local int waits_left = 2000;
  static thread_local bool is_in_loop = false;
  const int request = __atomic_add_fetch(&all_requests, 1, __ATOMIC_RELAXED);
  if (has_one && !is_in_loop && omp_get_num_threads() > 1) {
    let_others_in();
    const bool is_alone = request == own_latest + 1;
    while (is_alone && __atomic_load_n(&all_requests, __ATOMIC_RELAXED) == request &&
           waits_left > 0) {
      --waits_left;
      usleep(100);
    }
  }
  own_latest = request;
  is_in_loop = has_one;
}

#define SPEEDLAB_WRAP_NEXT_CHUNK(type)                                                      \
  SPEEDLAB_WRAP_CALL(int, __kmpc_dispatch_next_##type, void* place, int thread, void* last, \
                     void* lower, void* upper, void* stride) {                              \
    const int has_one =                                                                     \
        __real___kmpc_dispatch_next_##type(place, thread, last, lower, upper, stride);      \
    after_asking_for_chunk(has_one != 0);                                                   \
    return has_one;                                                                         \
  }

SPEEDLAB_WRAP_NEXT_CHUNK(4)
SPEEDLAB_WRAP_NEXT_CHUNK(4u)
SPEEDLAB_WRAP_NEXT_CHUNK(8)
SPEEDLAB_WRAP_NEXT_CHUNK(8u)

SPEEDLAB_WRAP_CALL(int, __kmpc_omp_task, void* place, int thread, void* task) {
  const int outcome = __real___kmpc_omp_task(place, thread, task);
  let_others_in();
  return outcome;
}

/// Where a `simd` loop's lanes run as threads, a few such loops get two, and all else one.
SPEEDLAB_WRAP_CALL(void, __kmpc_push_num_threads, void* place, int thread, int count) {
  if (setup.has_lanes_as_threads) {
    const bool are_lanes =
        count == lanes_as_threads && __atomic_fetch_sub(&lane_teams_left, 1, __ATOMIC_RELAXED) > 0;
    count = are_lanes ? 2 : 1;
  }
  __real___kmpc_push_num_threads(place, thread, count);
}

// Threads of the file's own count as a team, so that Speedlab knows when a case was large enough.
#define SPEEDLAB_WRAP_THREAD_START(call)                                               \
  extern "C" [[gnu::weak]] int __real_##call(void*, void*, void*, void*);              \
  extern "C" int __wrap_##call(void* first, void* second, void* third, void* fourth) { \
    __atomic_store_n(&largest_team, 2, __ATOMIC_RELAXED);                              \
    return __real_##call(first, second, third, fourth);                                \
  }

SPEEDLAB_WRAP_THREAD_START(pthread_create)
SPEEDLAB_WRAP_THREAD_START(thrd_create)
SPEEDLAB_WRAP_THREAD_START(
    _ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE)
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)

}  // namespace speedlab::worker
