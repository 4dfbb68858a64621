#pragma once

#include <omp.h>

#include "compute/backends/cpu/hooks/thread_timeline.hpp"
#include "compute/code/worker/buffer.hpp"
#include "compute/code/worker/channel.hpp"
#include "compute/code/worker/race_ordering.hpp"

// A race shows only if two threads do the work that collides, so the work is shared out in several
// ways. Speedlab says which of them suit the file.

namespace speedlab::worker {

/// It changes only between cases, while one thread runs.
inline Schedule schedule = Schedule::in_blocks;
inline int lane_teams_left = 0;

/// What one case may cost. A whole program is one case, and a solve has some sixty. The numbers of
/// threads are primes, so turns that collide at a round distance go to different threads.
struct Allowance {
  int many_threads;
  int naps;  ///< See race_pauses.hpp.
};
constexpr Allowance for_program{61, 1000};
constexpr Allowance for_case_of_solve{13, 50};
constexpr int few_threads = 3;

/// Each barrier wakes every thread, so cases get many threads only until those have taken a while.
inline bool has_time_for_many_threads(bool had_many) {
  constexpr double most_nanoseconds = 0.2e9;
  static double spent = 0;
  static double case_start = 0;
  const double now = nanoseconds();
  if (had_many) spent += now - case_start;
  case_start = now;
  return spent < most_nanoseconds;
}

/// A large case keeps to blocks and to few threads. Each thread may copy the data, and
/// ThreadSanitizer is slow where turn after turn collides.
inline bool is_case_small() {
  constexpr std::int64_t most_bytes = 64 << 10;
  std::int64_t bytes = 0;
  for (const Buffer& buffer : buffers) bytes += buffer.data != nullptr ? buffer.layout.bytes : 0;
  return bytes <= most_bytes;
}

/// Goes on to the next of the schedules that Speedlab has asked for.
inline void take_next_schedule(const Allowance& allowance) {
  constexpr int lane_teams = 32;
  static int offered = setup.threads;
  lane_teams_left = lane_teams;
  if (setup.schedules == 0) return;
  do {
    schedule = static_cast<Schedule>((static_cast<int>(schedule) + 1) % schedule_count);
  } while ((setup.schedules & bit_of(schedule)) == 0);

  const bool is_small = is_case_small();
  const bool may_have_many =
      has_time_for_many_threads(offered == allowance.many_threads) && is_small;
  int threads = schedule == Schedule::few_threads ? few_threads : setup.threads;
  if (schedule == Schedule::many_threads && may_have_many) threads = allowance.many_threads;
  // A number that the file has set for itself stays.
  if (omp_get_max_threads() == offered) omp_set_num_threads(offered = threads);
  if (schedule == Schedule::in_blocks || !is_small) {
    omp_set_schedule(omp_sched_static, 0);
  } else {
    omp_set_schedule(schedule == Schedule::on_demand ? omp_sched_dynamic : omp_sched_static, 1);
  }
}

/// Whether this is the thread that goes first, where any of its team could.
inline bool is_favoured_thread() {
  return omp_get_thread_num() == (schedule == Schedule::in_blocks ? 0 : omp_get_num_threads() - 1);
}

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): the linker's names.
/// Left alone, the first thread would take every `single`. `place` is the compiler's record of the
/// directive, so its address can send neighbouring ones to different threads.
extern "C" int __wrap___kmpc_single(void* place, int /*thread*/) {
  if (schedule == Schedule::in_blocks || schedule == Schedule::on_demand)
    return is_favoured_thread() ? 1 : 0;
  constexpr std::uintptr_t record_bytes = 24;
  const std::uintptr_t record = reinterpret_cast<std::uintptr_t>(place) / record_bytes;
  return static_cast<int>(record % omp_get_num_threads()) == omp_get_thread_num() ? 1 : 0;
}

extern "C" void __wrap___kmpc_end_single(void* /*place*/, int /*thread*/) {}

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
    __atomic_store_n(&hooks::largest_team, 2, __ATOMIC_RELAXED);                       \
    return __real_##call(first, second, third, fourth);                                \
  }

SPEEDLAB_WRAP_THREAD_START(pthread_create)
SPEEDLAB_WRAP_THREAD_START(thrd_create)
SPEEDLAB_WRAP_THREAD_START(
    _ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE)
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)

}  // namespace speedlab::worker
