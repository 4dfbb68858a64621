// A thread runs tasks while it waits at a barrier. So that they show as work, a traced run hands
// the runtime a stand-in for each task's function.
#pragma once

#include <utility>

#include "compute/backends/cpu/hooks/gnu_openmp.hpp"

namespace speedlab::hooks {

/// The runtime copies a task's data as it sees fit, so that cannot carry the task's function. Each
/// `task` in the source gets a numbered stand-in instead.
template <class Result, class... Parameters>
class StandIns {
 public:
  using Function = Result (*)(Parameters...);

  static Function of(Function body) {
    for (int number = 0; number < most; ++number) {
      Function known = __atomic_load_n(&bodies[number], __ATOMIC_RELAXED);
      if (known == nullptr && __atomic_compare_exchange_n(&bodies[number], &known, body, false,
                                                          __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        known = body;
      if (known == body) return numbered(number, std::make_integer_sequence<int, most>());
    }
    timeline.note_unseen_work();
    return body;
  }

 private:
  static constexpr int most = 64;
  alignas(128) static inline Function bodies[most]{};

  [[gnu::noinline]] static Result run(Parameters... arguments, int number) {
    const InState working(State::working);
    return __atomic_load_n(&bodies[number], __ATOMIC_RELAXED)(arguments...);
  }

  template <int number>
  static Result stand_in(Parameters... arguments) {
    return run(arguments..., number);
  }

  template <int... numbers>
  static Function numbered(int number, std::integer_sequence<int, numbers...>) {
    static constexpr Function all[]{stand_in<numbers>...};
    return all[number];
  }
};

template <class Result, class... Parameters>
auto stand_in_for(Result (*body)(Parameters...)) {
  return StandIns<Result, Parameters...>::of(body);
}

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): the linker's names.
extern "C" [[gnu::weak]] void __real_GOMP_task(Body, void*, void*, long, long, bool, unsigned,
                                               void*, int, void*);

[[gnu::noinline]] static void make_traced_task(Body body, void* shared, void* copy, long size,
                                               long alignment, bool deferred, unsigned flags,
                                               void* depend, int priority, void* detach) {
  __real_GOMP_task(stand_in_for(body), shared, copy, size, alignment, deferred, flags, depend,
                   priority, detach);
}

extern "C" void __wrap_GOMP_task(Body body, void* shared, void* copy, long size, long alignment,
                                 bool deferred, unsigned flags, void* depend, int priority,
                                 void* detach) {
  (is_tracing() ? make_traced_task : __real_GOMP_task)(body, shared, copy, size, alignment,
                                                       deferred, flags, depend, priority, detach);
}

// A `taskloop` also waits for its tasks.
#define SPEEDLAB_WRAP_TASK_LOOP(call, Counter)                                                    \
  SPEEDLAB_WRAP(void, call, Body body, void* shared, void* copy, long size, long alignment,       \
                unsigned flags, unsigned long tasks, int priority, Counter first, Counter last,   \
                Counter step) {                                                                   \
    const InState waiting(State::barrier);                                                        \
    __real_##call(is_tracing() ? stand_in_for(body) : body, shared, copy, size, alignment, flags, \
                  tasks, priority, first, last, step);                                            \
  }
SPEEDLAB_WRAP_TASK_LOOP(GOMP_taskloop, long)
SPEEDLAB_WRAP_TASK_LOOP(GOMP_taskloop_ull, unsigned long long)

// Clang makes every kind of task with this.
using TaskEntry = int (*)(int id, void* task);
extern "C" [[gnu::weak]] void* __real___kmpc_omp_task_alloc(void*, int, int, long, long, TaskEntry);

[[gnu::noinline]] static void* allocate_traced_task(void* at, int id, int flags, long size,
                                                    long shared_size, TaskEntry entry) {
  return __real___kmpc_omp_task_alloc(at, id, flags, size, shared_size, stand_in_for(entry));
}

extern "C" void* __wrap___kmpc_omp_task_alloc(void* at, int id, int flags, long size,
                                              long shared_size, TaskEntry entry) {
  if (is_tracing()) return allocate_traced_task(at, id, flags, size, shared_size, entry);
  return __real___kmpc_omp_task_alloc(at, id, flags, size, shared_size, entry);
}
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)

}  // namespace speedlab::hooks
