// The state of the launch, the block and the threads that are running. Blocks run one at a time.
#pragma once

#include "compute/code/worker/emulator/include/speedlab_calls.h"
#include "compute/code/worker/emulator/places.hpp"

namespace speedlab::worker {

constexpr int most_threads = 1024;

using Lanes = std::uint32_t;  ///< A bit for each lane of a warp.
using Tick = std::uint32_t;   ///< A block's clock moves on at each barrier and fence.

template <class Visit>
void for_lanes(Lanes lanes, const Visit& visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(__builtin_ctz(lanes));
}

/// What a thread is about to do, when it hands over to the scheduler.
enum class Step : std::uint8_t { go_on, access, barrier, collective, end };

enum class Touch : std::uint8_t { read, write, volatile_read, volatile_write, atomic };

struct Region;

struct Thread {
  void* fibre;
  Address stack_end;
  int rank;
  unsigned index[3];

  Place caller;     ///< The calls that it is inside.
  Address address;  ///< The last that it passed in the innermost.
  Address exit;     ///< At which it last left a function.
  int unseen_calls;
  bool is_in_atomic;
  Step step;
  Place returned_at;  ///< Of a `return;` with no access or barrier since, or 0.
  Place last_barrier;

  // Of its latest access.
  Touch touch;
  speedlab_cuda::Atomic atomic;
  std::uint32_t site;
  Region* region;
  Address cell;
  std::uint32_t bytes;
  std::uint32_t width;  ///< Of the pieces in which a GPU moves them.
  int repeats;          ///< Of that same cell, with nothing changed.
  bool has_just_read;   ///< Its access before this one was a read of the same cell.

  // Of its barrier or collective.
  speedlab_cuda::Collective collective;
  Lanes mask;
  int source;
  unsigned long long value;

  Tick fenced;          ///< What it did before this is published.
  Tick acquired;        ///< One more than the clock at its latest atomic or volatile read, or 0.
  std::uint64_t turns;  ///< Of all its loops.
  std::uint64_t turns_at_access;

  [[nodiscard]] int lane() const { return rank % warp_lanes; }
  [[nodiscard]] bool is_polling() const { return repeats > 1; }
};

struct Warp {
  Lanes present;
  Lanes ready;
  Lanes in_collective;
  Lanes ended;
  bool has_synced;
  Tick synced[warp_lanes][warp_lanes];  ///< What the second lane did before this, the first sees.
};

struct Grid {
  dim3 size;
  dim3 block_size;
  std::size_t shared_bytes = 0;
  int block_threads = 0;
  /// Each thread of the process has a serial number, from 1. These are the first of each.
  std::uint32_t launch_serial = 1;
  std::uint32_t block_serial = 1;
  Stack launched_at{};
  Address closure = 0;
  std::size_t closure_bytes = 0;

  Tick clock = 0;
  Tick barrier = 0;    ///< The latest.
  Tick published = 0;  ///< The latest barrier before a fence.
  bool has_fence = false;
  /// A fault ended a thread or a call, so what its work would have set is no further fault.
  bool has_lost_work = false;

  Thread* running = nullptr;  ///< Null on the host, and in the scheduler.
  bool is_running = false;
};

inline Grid grid;
inline Thread threads[most_threads];
inline Warp warps[most_threads / warp_lanes];

inline Actor actor_of(std::uint32_t serial, Place place, Act act) {
  Actor actor{places.stack_of(place), act, 1, {}, {}, 0};
  const auto spread = [](std::uint32_t number, const dim3& size, std::int32_t* index) {
    index[0] = static_cast<std::int32_t>(number % size.x);
    index[1] = static_cast<std::int32_t>(number / size.x % size.y);
    index[2] = static_cast<std::int32_t>(number / size.x / size.y);
  };
  actor.rank = static_cast<std::int32_t>((serial - grid.launch_serial) % grid.block_threads);
  spread((serial - grid.launch_serial) / grid.block_threads, grid.size, actor.block);
  spread(actor.rank, grid.block_size, actor.thread);
  return actor;
}

inline Place place_of(const Thread& thread) { return places.within(thread.caller, thread.address); }

inline Act act_of(Touch touch) {
  if (touch == Touch::atomic) return Act::atomic;
  return touch == Touch::read || touch == Touch::volatile_read ? Act::read : Act::write;
}

inline Actor actor_of(const Thread& thread) {
  return actor_of(grid.block_serial + thread.rank, place_of(thread), act_of(thread.touch));
}

}  // namespace speedlab::worker
