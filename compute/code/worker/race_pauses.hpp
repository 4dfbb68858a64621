#pragma once

#include <omp.h>
#include <unistd.h>

#include "compute/code/worker/race_schedules.hpp"

// Left alone, the first thread to wake takes most small chunks and tasks, and is first at each
// lock. These calls make it pause for the others. ThreadSanitizer does not watch the worker's own
// atomics, so a pause never counts as ordering.

namespace speedlab::worker {

inline int naps_left = 0;  ///< For tasks and locks, among all threads.
inline int tasks_begun = 0;
inline int tasks_unfinished = 0;
inline bool is_lock_order_settled = false;

inline void begin_case(const Allowance& allowance) {
  take_next_schedule(allowance);
  naps_left = allowance.naps;
  tasks_unfinished = 0;
  is_lock_order_settled = false;
}

/// Long enough for a sleeping thread to wake, and take its share.
inline void let_others_in() {
  static thread_local int turns_left = 1000;
  if (omp_get_num_threads() > 1 && turns_left-- > 0) usleep(100);
}

/// It gives up after some milliseconds, since what it waits for may never come.
template <class Condition>
void pause_until(const Condition& is_met) {
  constexpr int most_naps = 30;
  if (omp_get_num_threads() == 1) return;
  for (int nap = 0; nap < most_naps && !is_met(); ++nap) {
    if (__atomic_load_n(&naps_left, __ATOMIC_RELAXED) <= 0) return;
    __atomic_sub_fetch(&naps_left, 1, __ATOMIC_RELAXED);
    usleep(100);
  }
}

/// Most schedules put each task on another thread than the one before it. That often gives a
/// task's child to the thread that waits for the task, so one schedule keeps waiting threads idle.
inline bool parts_tasks() { return schedule != Schedule::on_demand; }

inline void pause_until_task_begins(int begun_so_far) {
  if (!parts_tasks()) return;
  pause_until([=] { return __atomic_load_n(&tasks_begun, __ATOMIC_RELAXED) != begun_so_far; });
}

/// How the compiler's record of a task begins.
struct TaskRecord {
  using Entry = int (*)(int thread, TaskRecord* task);

  /// The task's own entry is kept this far before its shared variables, which stay aligned.
  static constexpr std::size_t entry_room = 16;

  char* shared;
};

/// Its thread stays busy until the next task has begun, which therefore goes to another.
inline int run_task_apart(int thread, TaskRecord* task) {
  TaskRecord::Entry entry = nullptr;
  __builtin_memcpy(static_cast<void*>(&entry), task->shared - TaskRecord::entry_room, sizeof entry);
  pause_until_task_begins(__atomic_add_fetch(&tasks_begun, 1, __ATOMIC_RELAXED));
  const int outcome = entry(thread, task);
  __atomic_sub_fetch(&tasks_unfinished, 1, __ATOMIC_RELAXED);
  return outcome;
}

/// A lock orders what comes before and after it, so it hides a race from one of the two orders in
/// which threads can take it. The favoured thread gets the first lock of a case.
template <class Lock>
void lock_in_order(const Lock& lock) {
  if (!is_favoured_thread())
    pause_until([] { return __atomic_load_n(&is_lock_order_settled, __ATOMIC_RELAXED); });
  lock();
  if (omp_get_num_threads() > 1) __atomic_store_n(&is_lock_order_settled, true, __ATOMIC_RELAXED);
}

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

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): the linker's names.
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

SPEEDLAB_WRAP_CALL(TaskRecord*, __kmpc_omp_task_alloc, void* place, int thread, int flags,
                   std::size_t bytes, std::size_t shared_bytes, TaskRecord::Entry entry) {
  TaskRecord* task = __real___kmpc_omp_task_alloc(
      place, thread, flags, bytes, TaskRecord::entry_room + shared_bytes, run_task_apart);
  __builtin_memcpy(task->shared, static_cast<const void*>(&entry), sizeof entry);
  task->shared += TaskRecord::entry_room;
  return task;
}

/// A task's maker would otherwise often run it itself, at the next `taskwait`.
template <class Queue>
int hand_task_over(const Queue& queue) {
  const int begun_so_far = __atomic_load_n(&tasks_begun, __ATOMIC_RELAXED);
  __atomic_add_fetch(&tasks_unfinished, 1, __ATOMIC_RELAXED);
  const int outcome = queue();
  let_others_in();
  pause_until_task_begins(begun_so_far);
  return outcome;
}

SPEEDLAB_WRAP_CALL(int, __kmpc_omp_task, void* place, int thread, void* task) {
  return hand_task_over([=] { return __real___kmpc_omp_task(place, thread, task); });
}

SPEEDLAB_WRAP_CALL(int, __kmpc_omp_task_with_deps, void* place, int thread, void* task, int count,
                   void* dependences, int unaliased_count, void* unaliased) {
  return hand_task_over([=] {
    return __real___kmpc_omp_task_with_deps(place, thread, task, count, dependences,
                                            unaliased_count, unaliased);
  });
}

SPEEDLAB_WRAP_CALL(int, __kmpc_omp_taskwait, void* place, int thread) {
  if (!parts_tasks())
    pause_until([] { return __atomic_load_n(&tasks_unfinished, __ATOMIC_RELAXED) <= 0; });
  return __real___kmpc_omp_taskwait(place, thread);
}

SPEEDLAB_WRAP_CALL(void, __kmpc_critical, void* place, int thread, void* name) {
  lock_in_order([=] { __real___kmpc_critical(place, thread, name); });
}

SPEEDLAB_WRAP_CALL(void, omp_set_lock, omp_lock_t* lock) {
  lock_in_order([=] { __real_omp_set_lock(lock); });
}
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)

}  // namespace speedlab::worker
