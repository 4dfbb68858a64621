// Which accesses CUDA promises to keep in order. Two that it does not, with a write, are a race.
#pragma once

#include "compute/code/worker/emulator/extremes.hpp"
#include "compute/code/worker/emulator/regions.hpp"

namespace speedlab::worker {

/// How far away the thread of an unordered access is.
enum class Gap { ordered, same_warp, same_block, other_block };

/// What the threads of finished blocks published with a fence.
class Publications {
 public:
  void keep_block() {
    if (all_ == nullptr) all_ = static_cast<Entry*>(map_zeros(slots * sizeof(Entry)));
    for (int rank = 0; rank < grid.block_threads; ++rank) {
      const Tick own = threads[rank].fenced;
      const std::uint32_t serial = grid.block_serial + rank;
      all_[serial % slots] = {serial, own > grid.published ? own : grid.published};
    }
  }

  [[nodiscard]] bool has(Record record) const {
    if (all_ == nullptr) return false;
    const Entry& entry = all_[record.serial % slots];
    return entry.serial > record.serial ||
           (entry.serial == record.serial && entry.tick > record.tick);
  }

 private:
  static constexpr std::size_t slots = 1 << 21;

  struct Entry {
    std::uint32_t serial;
    Tick tick;
  };

  Entry* all_;
};

inline Publications publications;

/// A fence and a later atomic or volatile read by `thread` count as a hand-over, whatever the flag.
inline Gap gap_to(Record record, const Thread& thread) {
  if (record.serial < grid.block_serial) {
    const bool is_ordered = record.serial < grid.launch_serial || thread.region->is_shared() ||
                            (thread.acquired > 0 && publications.has(record));
    return is_ordered ? Gap::ordered : Gap::other_block;
  }
  const int rank = static_cast<int>(record.serial - grid.block_serial);
  if (record.tick < grid.barrier || rank == thread.rank) return Gap::ordered;
  if (threads[rank].fenced > record.tick && thread.acquired > record.tick + 1U) return Gap::ordered;
  if (rank / warp_lanes != thread.rank / warp_lanes) return Gap::same_block;
  const Warp& warp = warps[rank / warp_lanes];
  const bool is_synced =
      warp.has_synced && warp.synced[thread.lane()][rank % warp_lanes] > record.tick;
  return is_synced ? Gap::ordered : Gap::same_warp;
}

inline Tick next_tick() {
  if (++grid.clock == (1 << 21) - 1) stop_with(note_of(Event::too_long, threads[0]));
  return grid.clock;
}

inline void share_acquisitions(Thread* first, Lanes lanes) {
  Tick latest = 0;
  for_lanes(lanes, [&](int lane) { raise_to(latest, first[lane].acquired); });
  for_lanes(lanes, [&](int lane) { first[lane].acquired = latest; });
}

inline void order_block() {
  grid.barrier = next_tick();
  Tick latest = 0;
  for (int rank = 0; rank < grid.block_threads; ++rank) {
    raise_to(latest, threads[rank].acquired);
  }
  for (int rank = 0; latest > 0 && rank < grid.block_threads; ++rank)
    threads[rank].acquired = latest;
}

inline void order_lanes(Warp& warp, Lanes lanes) {
  if (!warp.has_synced) std::memset(warp.synced, 0, sizeof warp.synced);
  warp.has_synced = true;
  Tick known[warp_lanes]{};
  for_lanes(lanes, [&](int lane) {
    for (int other = 0; other < warp_lanes; ++other) {
      raise_to(known[other], warp.synced[lane][other]);
    }
  });
  const Tick now = next_tick();
  for_lanes(lanes, [&](int lane) { known[lane] = now; });
  for_lanes(lanes, [&](int lane) { std::memcpy(warp.synced[lane], known, sizeof known); });
}

/// It publishes the thread's own accesses, and those that it has waited for.
inline void publish(Thread& thread) {
  thread.fenced = next_tick();
  grid.published = grid.barrier;
  grid.has_fence = true;
  const Warp& warp = warps[thread.rank / warp_lanes];
  for_lanes(warp.has_synced ? warp.present : 0, [&](int lane) {
    Tick& fenced = (&thread - thread.lane())[lane].fenced;
    raise_to(fenced, warp.synced[thread.lane()][lane]);
  });
}

}  // namespace speedlab::worker
