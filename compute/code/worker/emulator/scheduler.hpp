// Runs a grid in a fixed order: block after block, and warp after warp up to each barrier. The
// lanes of a warp go in step. Where they have parted, those that are furthest behind go first, so
// they meet again as a GPU's do, and make their requests together.
#pragma once

#include "compute/code/worker/emulator/accesses.hpp"
#include "compute/code/worker/emulator/budget.hpp"
#include "compute/code/worker/emulator/collectives.hpp"
#include "compute/code/worker/emulator/fibres.hpp"

namespace speedlab::worker {

class BlockRun {
 public:
  void run() {
    grid.clock = grid.barrier = grid.published = 0;
    grid.has_fence = false;
    const int count = (grid.block_threads + warp_lanes - 1) / warp_lanes;
    for (int rank = 0; rank < grid.block_threads; ++rank) prepare_thread(rank);
    for (int index = 0; index < count; ++index) {
      Warp& warp = warps[index];
      const int absent = (index + 1) * warp_lanes - grid.block_threads;
      warp.present = warp.ready = ~Lanes{0} >> (absent > 0 ? absent : 0);
      warp.in_collective = warp.ended = 0;
      warp.has_synced = false;
    }
    for (bool goes_on = true; goes_on;) {
      bool any_ready = false;
      for (int index = 0; index < count; ++index) {
        run_warp(warps[index], threads + std::ptrdiff_t{index} * warp_lanes);
        any_ready = any_ready || warps[index].ready != 0;
      }
      goes_on = any_ready || complete_barrier();
    }
    if (grid.has_fence) publications.keep_block();
  }

 private:
  /// A warp that waits for another must let it run.
  void run_warp(Warp& warp, Thread* first) {
    constexpr int slice = 4096;
    for (int steps = 0; steps < slice && warp.ready != 0; ++steps) {
      Lanes working = 0;
      for_lanes(warp.ready,
                [&](int lane) { working |= first[lane].is_polling() ? 0 : Lanes{1} << lane; });
      const Thread& leader =
          working != 0 ? hindmost(first, working) : next_poller(first, warp.ready);
      Lanes group = 0;
      for_lanes(working != 0 ? working : warp.ready, [&](int lane) {
        if (is_beside(first[lane], leader)) group |= Lanes{1} << lane;
      });
      idle_steps_ = working != 0 ? 0 : idle_steps_ + __builtin_popcount(group) + 8;
      if (idle_steps_ > most_idle_steps) stop_with(note_of(Event::waits, leader));
      budget.spend(8 * __builtin_popcount(group), &leader);
      take_step(warp, first, group);
      if (warp.in_collective != 0) settle_collectives(warp, first, false);
      if (warp.in_collective != 0 && warp.ready == 0) settle_collectives(warp, first, true);
      if (working == 0) steps += slice / 64;
    }
  }

  static bool is_beside(const Thread& one, const Thread& other) {
    return one.address == other.address && one.caller == other.caller && one.step == other.step;
  }

  static const Thread& hindmost(const Thread* first, Lanes lanes) {
    const Thread* found = first + __builtin_ctz(lanes);
    for_lanes(lanes, [&](int lane) {
      const Thread& thread = first[lane];
      if (thread.caller == found->caller ? thread.address < found->address
                                         : places.is_before(place_of(thread), place_of(*found))) {
        found = &thread;
      }
    });
    return *found;
  }

  const Thread& next_poller(const Thread* first, Lanes lanes) {
    do {
      poller_ = (poller_ + 1) % warp_lanes;
    } while ((lanes >> poller_ & 1) == 0);
    return first[poller_];
  }

  static void take_step(Warp& warp, Thread* first, Lanes group) {
    if (first[__builtin_ctz(group)].step == Step::access) {
      make_accesses(first, group);
    } else {
      for_lanes(group, [&](int lane) {
        // Only __activemask() is still ready at a collective.
        if (first[lane].step == Step::collective) first[lane].value = group;
        resume(first[lane]);
      });
    }
    for_lanes(group, [&](int lane) {
      const Thread& thread = first[lane];
      const Lanes bit = Lanes{1} << lane;
      const bool waits_for_lanes =
          thread.step == Step::collective && thread.collective != speedlab_cuda::Collective::active;
      if (waits_for_lanes) warp.in_collective |= bit;
      if (thread.step == Step::end) warp.ended |= bit;
      if (waits_for_lanes || thread.step == Step::end || thread.step == Step::barrier)
        warp.ready &= ~bit;
    });
  }

  static void make_accesses(Thread* first, Lanes group) {
    const Thread& leader = first[__builtin_ctz(group)];
    const std::uint32_t site = sites.number_of(place_of(leader));
    const Request request(first, group);
    if (leader.region != nullptr) sites.count(site, request, leader);
    for_lanes(request.lanes, [&](int lane) {
      Thread& thread = first[lane];
      thread.site = site;
      Access access(request, thread, site);
      if (access.begin()) {
        resume(thread);
        access.end();
      } else {
        thread.step = Step::end;
        grid.has_lost_work = true;
      }
    });
  }

  static constexpr std::int64_t most_idle_steps = 40'000'000;

  std::int64_t idle_steps_ = 0;
  int poller_ = 0;
};

}  // namespace speedlab::worker
