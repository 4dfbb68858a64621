// The calls in which an OpenMP thread waits. openmp_calls.txt lists them for the linker.
#pragma once

#include "compute/backends/cpu/hooks/wrapping.hpp"

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): the linker's names.

// Giving a lock back counts too: it fights for the same cache line, and wakes those who sleep.
SPEEDLAB_WRAP_WAIT(lock, void, omp_set_lock, (void* held), (held))
SPEEDLAB_WRAP_WAIT(lock, void, omp_unset_lock, (void* held), (held))
SPEEDLAB_WRAP_WAIT(lock, void, omp_set_nest_lock, (void* held), (held))
SPEEDLAB_WRAP_WAIT(lock, void, omp_unset_nest_lock, (void* held), (held))

// Clang's calls.
SPEEDLAB_WRAP_WAIT(lock, void, __kmpc_critical, (void* at, int id, void* name), (at, id, name))
SPEEDLAB_WRAP_WAIT(lock, void, __kmpc_critical_with_hint,
                   (void* at, int id, void* name, unsigned hint), (at, id, name, hint))
SPEEDLAB_WRAP_WAIT(lock, void, __kmpc_end_critical, (void* at, int id, void* name), (at, id, name))
SPEEDLAB_WRAP_WAIT(lock, void, __kmpc_ordered, (void* at, int id), (at, id))
SPEEDLAB_WRAP_WAIT(lock, void, __kmpc_end_ordered, (void* at, int id), (at, id))
SPEEDLAB_WRAP_WAIT(lock, void, __kmpc_doacross_wait, (void* at, int id, void* turn), (at, id, turn))

SPEEDLAB_WRAP_WAIT(barrier, void, __kmpc_barrier, (void* at, int id), (at, id))
SPEEDLAB_WRAP_WAIT(barrier, int, __kmpc_cancel_barrier, (void* at, int id), (at, id))
SPEEDLAB_WRAP_WAIT(barrier, int, __kmpc_omp_taskwait, (void* at, int id), (at, id))
SPEEDLAB_WRAP_WAIT(barrier, void, __kmpc_end_taskgroup, (void* at, int id), (at, id))
SPEEDLAB_WRAP_WAIT(barrier, void, __kmpc_omp_taskwait_deps_51,
                   (void* at, int id, int count, void* list, int more_count, void* more,
                    int goes_on),
                   (at, id, count, list, more_count, more, goes_on))
SPEEDLAB_WRAP_WAIT(barrier, void, __kmpc_copyprivate,
                   (void* at, int id, long size, void* values, void* copy, int is_source),
                   (at, id, size, values, copy, is_source))
// Many threads combine a reduction in a barrier.
SPEEDLAB_WRAP_WAIT(barrier, int, __kmpc_reduce,
                   (void* at, int id, int count, long size, void* values, void* combine,
                    void* name),
                   (at, id, count, size, values, combine, name))
SPEEDLAB_WRAP_WAIT(barrier, int, __kmpc_reduce_nowait,
                   (void* at, int id, int count, long size, void* values, void* combine,
                    void* name),
                   (at, id, count, size, values, combine, name))
SPEEDLAB_WRAP_WAIT(barrier, void, __kmpc_end_reduce, (void* at, int id, void* name), (at, id, name))

// GCC's calls.
SPEEDLAB_WRAP_WAIT(lock, void, GOMP_critical_start, (), ())
SPEEDLAB_WRAP_WAIT(lock, void, GOMP_critical_end, (), ())
SPEEDLAB_WRAP_WAIT(lock, void, GOMP_critical_name_start, (void* name), (name))
SPEEDLAB_WRAP_WAIT(lock, void, GOMP_critical_name_end, (void* name), (name))
// An `atomic` for which the processor has no instruction takes a lock.
SPEEDLAB_WRAP_WAIT(lock, void, GOMP_atomic_start, (), ())
SPEEDLAB_WRAP_WAIT(lock, void, GOMP_atomic_end, (), ())
SPEEDLAB_WRAP_WAIT(lock, void, GOMP_ordered_start, (), ())

// In an ordered loop, a thread also waits for its turn before it takes its next chunk.
#define SPEEDLAB_WRAP_NEXT_TURN(schedule)                                                        \
  SPEEDLAB_WRAP_WAIT(lock, bool, GOMP_loop_ordered_##schedule##_next, (void* first, void* last), \
                     (first, last))                                                              \
  SPEEDLAB_WRAP_WAIT(lock, bool, GOMP_loop_ull_ordered_##schedule##_next,                        \
                     (void* first, void* last), (first, last))
SPEEDLAB_WRAP_NEXT_TURN(static)
SPEEDLAB_WRAP_NEXT_TURN(dynamic)
SPEEDLAB_WRAP_NEXT_TURN(guided)
SPEEDLAB_WRAP_NEXT_TURN(runtime)

SPEEDLAB_WRAP_WAIT(barrier, void, GOMP_barrier, (), ())
SPEEDLAB_WRAP_WAIT(barrier, bool, GOMP_barrier_cancel, (), ())
SPEEDLAB_WRAP_WAIT(barrier, void, GOMP_loop_end, (), ())
SPEEDLAB_WRAP_WAIT(barrier, bool, GOMP_loop_end_cancel, (), ())
SPEEDLAB_WRAP_WAIT(barrier, void, GOMP_sections_end, (), ())
SPEEDLAB_WRAP_WAIT(barrier, bool, GOMP_sections_end_cancel, (), ())
SPEEDLAB_WRAP_WAIT(barrier, void*, GOMP_single_copy_start, (), ())
SPEEDLAB_WRAP_WAIT(barrier, void, GOMP_single_copy_end, (void* values), (values))
SPEEDLAB_WRAP_WAIT(barrier, void, GOMP_taskwait, (), ())
SPEEDLAB_WRAP_WAIT(barrier, void, GOMP_taskwait_depend, (void* depend), (depend))
SPEEDLAB_WRAP_WAIT(barrier, void, GOMP_taskgroup_end, (), ())
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)
