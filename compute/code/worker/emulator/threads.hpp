// A launch, its blocks, and their threads.
#pragma once

#include <atomic>

#include "compute/code/worker/emulator/kernels.hpp"

namespace speedlab::worker {

using Lanes = std::uint32_t;  ///< A bit for each lane of a warp.

template <class Visit>
void for_lanes(Lanes lanes, const Visit& visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(__builtin_ctz(lanes));
}

inline std::int64_t volume_of(const dim3& size) { return std::int64_t{size.x} * size.y * size.z; }

template <class Index>
void spread(std::int64_t number, const dim3& size, Index* index) {
  index[0] = static_cast<Index>(number % size.x);
  index[1] = static_cast<Index>(number / size.x % size.y);
  index[2] = static_cast<Index>(number / size.x / size.y);
}

/// What a finding may need to know of a launch, long after it.
struct LaunchFacts {
  dim3 grid;
  dim3 block;
  Stack from{};
  Ticket ticket{};

  [[nodiscard]] Actor actor(std::int64_t block_number, int rank, const Stack& stack,
                            Act act) const {
    Actor one{stack, act, 1, {}, {}, rank};
    spread(block_number, grid, one.block);
    spread(rank, block, one.thread);
    return one;
  }
};

struct Launch : LaunchFacts {
  Kernel* kernel = nullptr;
  void** arguments = nullptr;
  bool is_cooperative = false;
  std::uint64_t number = 0;  ///< From 1.
  Queued work{};

  bool has_unwatched = false;  ///< So far.
  /// It has a race or reads unset memory, so only one core gives the same outcome each time.
  bool is_unsteady = false;
  bool has_lost_threads = false;  ///< To a fault that would have ended the kernel on a GPU.
  std::atomic<std::int64_t> blocks_done = 0;

  [[nodiscard]] std::int64_t blocks() const { return volume_of(grid); }
  [[nodiscard]] int block_threads() const { return static_cast<int>(volume_of(block)); }
};

/// What a thread is about to do, when it hands over to the scheduler.
enum class Step : std::uint8_t { go_on, access, barrier, collective, end };

struct Thread {
  void* fibre;
  char* stack;  ///< Its lowest byte.
  unsigned index[3];
  int rank;
  Step step;
  bool is_in_atomic;
  std::uint8_t repeats;  ///< Of its access to one cell, with nothing changed.
  std::uint8_t clock_reads;

  // Of its collective.
  speedlab_cuda::Collective collective;
  Lanes mask;
  int source;
  unsigned long long value;  ///< Also what an atomic's cell held before.

  Address address;  ///< The last that it passed in its innermost call.
  Address cell;     ///< Of its latest access, like the next.
  std::uint32_t bytes;

  // The rest is kept only while it is watched.
  std::uint32_t width;  ///< Of the pieces in which a GPU moves those bytes.
  Touch touch;
  Content content;
  speedlab_cuda::Atomic atomic;
  speedlab_cuda::Scope scope;
  Region* region;
  Place site;
  Place peek;  ///< Of a read of the same cell just before, or 0.
  bool is_counted;
  bool has_waited;  ///< For a flag or a lock.
  int turns;        ///< Of its loops, since that access.

  Place caller;  ///< The calls that it is inside.
  int unseen_calls;
  Place returned_at;  ///< Of a `return;` with no access or barrier since, or 0.
  Place last_barrier;
  Lanes company;  ///< With which it last went on from a branch.

  [[nodiscard]] int lane() const { return rank % warp_lanes; }
  [[nodiscard]] bool is_polling() const { return repeats > 1; }

  [[nodiscard]] Act act() const {
    if (touch == Touch::atomic)
      return atomic == speedlab_cuda::Atomic::load ? Act::read : Act::atomic;
    return touch == Touch::write || touch == Touch::volatile_write ? Act::write : Act::read;
  }
};

struct Warp {
  Lanes present;
  Lanes ready;
  Lanes in_collective;
  Lanes at_barrier;
  Lanes ended;

  /// Puts a lane that has handed over where it now belongs.
  void file(const Thread& thread) {
    const Lanes bit = Lanes{1} << thread.lane();
    if (thread.step == Step::barrier) {
      at_barrier |= bit;
    } else if (thread.step == Step::end) {
      ended |= bit;
    } else if (thread.step == Step::collective &&
               thread.collective != speedlab_cuda::Collective::active) {
      in_collective |= bit;
    } else {
      return;
    }
    ready &= ~bit;
  }
};

/// How far a block has got, when its scheduler returns.
enum class Progress { done, waiting, at_grid_barrier, over_allowance };

struct Block {
  Launch* launch = nullptr;
  std::int64_t number = 0;
  std::size_t slot = 0;  ///< Tells apart the blocks that are under way together.
  bool is_watched = false;
  KernelBody body = nullptr;

  std::vector<Thread> threads;
  std::vector<Warp> warps;
  int started = 0;  ///< Threads.
  char* stacks = nullptr;
  std::size_t stack_count = 0;

  int votes = 0;  ///< At the barrier that is filling, and at the last one.
  int last_votes = 0;
  bool wants_grid_barrier = false;

  std::int64_t idle = 0;  ///< Looks at flags, since any thread last changed one or ended.
  std::uint64_t changes = 0;
  std::int64_t steps = 0;  ///< While it was watched.
  Lanes stepping = 0;      ///< Those that take the present step together.

  void note_change() {
    idle = 0;
    ++changes;
  }

  [[nodiscard]] bool is_waiting() const {
    return idle > 2048 + 8 * static_cast<std::int64_t>(threads.size());
  }

  [[nodiscard]] Thread* first_of(const Warp& warp) {
    return threads.data() + (&warp - warps.data()) * warp_lanes;
  }

  [[nodiscard]] Observation note(Event event, const Thread& thread, const Stack& stack) const {
    const auto dimensions = [](const dim3& size) { return size.z > 1 ? 3 : 1 + int{size.y > 1}; };
    Observation note;
    note.event = event;
    note.dimensions[0] = dimensions(launch->grid);
    note.dimensions[1] = dimensions(launch->block);
    note.block_size[0] = static_cast<std::int32_t>(launch->block.x);
    note.block_size[1] = static_cast<std::int32_t>(launch->block.y);
    note.block_size[2] = static_cast<std::int32_t>(launch->block.z);
    note.launch = launch->from;
    note.actor = launch->actor(number, thread.rank, stack, thread.act());
    return note;
  }
};

}  // namespace speedlab::worker
