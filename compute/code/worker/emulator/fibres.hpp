// Each CUDA thread is a fibre of Boost.Context. Speedlab brings that library with it, so the
// user's machine needs none of Boost's headers, and its two functions are declared here.
#pragma once

#include "compute/code/worker/emulator/regions.hpp"

struct SpeedlabTransfer {
  void* fibre;
  void* data;
};

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.
extern "C" {
SpeedlabTransfer jump_fcontext(void* to, void* data);
void* make_fcontext(void* stack_top, std::size_t bytes, void (*function)(SpeedlabTransfer));

unsigned threadIdx[3];  // NOLINT(misc-definitions-in-headers): only the worker includes this.
unsigned blockIdx[3];   // NOLINT(misc-definitions-in-headers)
dim3 blockDim;          // NOLINT(misc-definitions-in-headers)
dim3 gridDim;           // NOLINT(misc-definitions-in-headers)
}
// NOLINTEND(readability-identifier-naming)

namespace speedlab::worker {

constexpr std::size_t stack_bytes = std::size_t{192} << 10;

inline void* scheduler_fibre;
inline void (*thread_body)(const void*);

/// Returns when the scheduler has dealt with the step.
inline void hand_over(Thread& thread, Step step) {
  thread.step = step;
  if (step != Step::go_on && step != Step::end) thread.returned_at = 0;
  scheduler_fibre = jump_fcontext(scheduler_fibre, nullptr).fibre;
}

/// Runs the thread up to its next step.
inline void resume(Thread& thread) {
  grid.running = &thread;
  std::memcpy(threadIdx, thread.index, sizeof threadIdx);
  thread.fibre = jump_fcontext(thread.fibre, nullptr).fibre;
  grid.running = nullptr;
}

inline void enter_thread(SpeedlabTransfer from) {
  scheduler_fibre = from.fibre;
  thread_body(reinterpret_cast<const void*>(grid.closure));  // NOLINT(*-int-to-ptr)
  hand_over(*grid.running, Step::end);
}

inline void prepare_thread(int rank) {
  constexpr std::size_t guard = std::size_t{64} << 10;
  static char* const stacks =
      static_cast<char*>(map_zeros(most_threads * (stack_bytes + guard), PROT_NONE));
  char* bottom = stacks + rank * (stack_bytes + guard) + guard;
  Thread& thread = threads[rank];
  if (thread.stack_end == 0 && mprotect(bottom, stack_bytes, PROT_READ | PROT_WRITE) != 0)
    stop_for_size();
  // The tops are staggered, or a warp's would all compete for the same lines of the cache.
  char* top = bottom + stack_bytes - std::size_t{576} * (rank % 64);
  const dim3& size = grid.block_size;
  thread = {};
  thread.fibre = make_fcontext(top, top - bottom, enter_thread);
  thread.stack_end = reinterpret_cast<Address>(bottom);
  thread.rank = rank;
  thread.index[0] = rank % size.x;
  thread.index[1] = rank / size.x % size.y;
  thread.index[2] = rank / size.x / size.y;
}

}  // namespace speedlab::worker
