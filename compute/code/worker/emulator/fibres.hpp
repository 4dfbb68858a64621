// CUDA's threads run on fibres of Boost.Context. Speedlab brings that library with it, so the
// user's machine needs none of Boost's headers, and its two functions are declared here.
#pragma once

#include "compute/code/worker/emulator/threads.hpp"

struct SpeedlabTransfer {
  void* fibre;
  void* data;
};

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): the names are CUDA's,
// and only the worker includes this.
extern "C" {
SpeedlabTransfer jump_fcontext(void* to, void* data);
void* make_fcontext(void* stack_top, std::size_t bytes, void (*function)(SpeedlabTransfer));

__thread unsigned threadIdx[3];
__thread unsigned blockIdx[3];
__thread unsigned blockDim[3];
__thread unsigned gridDim[3];
}
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)

namespace speedlab::worker {

/// CUDA gives a thread up to 512 KiB. The rest is for the emulator's own calls.
constexpr std::size_t stack_bytes = std::size_t{640} << 10;

/// What one of the CPU's threads is running.
struct Core {
  Block* block;
  Thread* running;  ///< Null on the host, and in the scheduler.
  void* scheduler;
  double block_began;  ///< By the TimeLimit's count.
};

inline __thread Core core;

/// Returns when the scheduler has dealt with the step.
inline void hand_over(Thread& thread, Step step) {
  thread.step = step;
  core.scheduler = jump_fcontext(core.scheduler, nullptr).fibre;
}

[[noreturn]] inline void end_thread(Thread& thread) {
  core.block->note_change();
  hand_over(thread, Step::end);
  __builtin_unreachable();
}

/// Runs the thread up to its next step. Gives the thread that hands over, which is a later one if
/// those before it ended without waiting.
inline Thread& resume(Thread& thread) {
  core.running = &thread;
  std::memcpy(threadIdx, thread.index, sizeof threadIdx);
  void* fibre = jump_fcontext(thread.fibre, nullptr).fibre;
  Thread& last = *core.running;
  core.running = nullptr;
  last.fibre = fibre;
  return last;
}

inline void reset_for_start(Thread& thread, char* stack) {
  thread.stack = stack;
  thread.step = Step::go_on;
  thread.repeats = thread.clock_reads = 0;
}

/// Most threads never wait, so one that ends leaves its fibre to the next that has not started.
inline void run_threads(SpeedlabTransfer from) {
  core.scheduler = from.fibre;
  Block& block = *core.block;
  const int count = static_cast<int>(block.threads.size());
  for (Thread* thread = core.running;;) {
    block.body(block.launch->arguments);
    if (block.started == count) end_thread(*thread);
    thread->step = Step::end;
    block.warps[thread->rank / warp_lanes].file(*thread);
    char* stack = thread->stack;
    thread = core.running = &block.threads[block.started++];
    reset_for_start(*thread, stack);
    std::memcpy(threadIdx, thread->index, sizeof threadIdx);
  }
}

inline char* top_of(const Thread& thread) {
  // The tops are staggered, or a warp's would all compete for the same lines of the cache.
  return thread.stack + stack_bytes -
         reinterpret_cast<Address>(thread.stack) / stack_bytes % 64 * 576;
}

/// Gives the block's next thread a fibre.
inline Thread& start_thread(Block& block) {
  Thread& thread = block.threads[block.started++];
  reset_for_start(thread, block.stacks + thread.rank * stack_bytes);
  thread.fibre = make_fcontext(top_of(thread), top_of(thread) - thread.stack, run_threads);
  return thread;
}

/// Once for all the blocks of a launch that this one stands for.
inline void fit_to_launch(Block& block, Launch& launch) {
  const auto count = static_cast<std::size_t>(launch.block_threads());
  if (block.stack_count < count) {
    if (block.stacks != nullptr) munmap(block.stacks, block.stack_count * stack_bytes);
    // Shared pages do not count against the limit on data, and few of these are ever touched.
    block.stacks =
        static_cast<char*>(map_zeros(count * stack_bytes, PROT_READ | PROT_WRITE, MAP_SHARED));
    block.stack_count = count;
  }
  block.launch = &launch;
  block.threads.resize(count);
  block.warps.resize((count + warp_lanes - 1) / warp_lanes);
  unsigned index[3]{};
  for (std::size_t rank = 0; rank < count; ++rank) {
    block.threads[rank].rank = static_cast<int>(rank);
    block.threads[rank].is_in_atomic = false;
    std::memcpy(block.threads[rank].index, index, sizeof index);
    if (++index[0] < launch.block.x) continue;
    index[0] = 0;
    if (++index[1] < launch.block.y) continue;
    index[1] = 0;
    ++index[2];
  }
}

inline void begin_block(Block& block, std::int64_t number, bool is_watched) {
  const KernelCode& code = block.launch->kernel->code;
  block.number = number;
  block.is_watched = is_watched;
  block.body = is_watched ? code.watched : code.fast;
  block.started = block.votes = 0;
  block.idle = block.steps = 0;
  block.wants_grid_barrier = false;
  for (Warp& warp : block.warps) warp = {~Lanes{0}, ~Lanes{0}, 0, 0, 0};
  Warp& last = block.warps.back();
  last.present = last.ready = ~Lanes{0} >> (block.warps.size() * warp_lanes - block.threads.size());
}

/// Makes it the block that this core runs.
inline void enter_block(Block& block) {
  core.block = &block;
  spread(block.number, block.launch->grid, blockIdx);
  std::memcpy(blockDim, &block.launch->block, sizeof blockDim);
  std::memcpy(gridDim, &block.launch->grid, sizeof gridDim);
}

/// Of all that the block's threads hold. If it comes again with no flag changed, they wait in vain.
inline std::size_t state_of(const Block& block) {
  std::size_t hash = 0;
  for (const Thread& thread : block.threads) {
    if (thread.step == Step::end) continue;
    const auto* first = static_cast<const char*>(thread.fibre);
    const auto bytes = static_cast<std::size_t>(top_of(thread) - first);
    hash = hash * 31 + std::hash<std::string_view>()({first, bytes});
  }
  return hash;
}

}  // namespace speedlab::worker
