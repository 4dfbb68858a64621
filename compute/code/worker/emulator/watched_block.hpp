// Runs a watched block: warp after warp up to each barrier, and the lanes of a warp in step. Where
// they have parted, those that are furthest behind go first, so they meet again as a GPU's do, and
// make their requests together.
#pragma once

#include "compute/code/worker/emulator/checks/checks.hpp"
#include "compute/code/worker/emulator/collectives.hpp"
#include "compute/code/worker/emulator/fibres.hpp"

namespace speedlab::worker {

class WatchedBlock {
 public:
  WatchedBlock(Block& block, Checks& checks, Places& places)
      : block_(block), checks_(checks), places_(places) {}

  void begin() {
    for (Thread& thread : block_.threads) {
      thread.address = thread.cell = 0;
      thread.touch = Touch::read;
      thread.has_waited = false;
      thread.caller = thread.returned_at = thread.last_barrier = thread.site = 0;
      thread.unseen_calls = thread.turns = 0;
      start_thread(block_);
    }
    checks_.on_block(block_);
  }

  Progress run(std::int64_t most_steps) {
    while (!block_.is_waiting()) {
      bool goes_on = false;
      for (Warp& warp : block_.warps) {
        run_warp(warp, block_.first_of(warp));
        goes_on = goes_on || warp.ready != 0;
        if (block_.steps > most_steps) return Progress::over_allowance;
      }
      if (goes_on) continue;
      if (!is_at_barrier(block_)) return Progress::done;
      checks_.on_barrier(block_);
      for (Thread& thread : block_.threads) {
        if (thread.step == Step::barrier) thread.step = Step::go_on;
      }
      open_barrier(block_);
      if (block_.wants_grid_barrier) return Progress::at_grid_barrier;
    }
    return Progress::waiting;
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
      block_.steps += __builtin_popcount(group) + 3;
      block_.stepping = group;
      take_step(first, group);
      for_lanes(group, [&](int lane) { warp.file(first[lane]); });
      if (warp.in_collective != 0) {
        settle_collectives(warp, first,
                           [&](Lanes lanes) { checks_.on_collective(block_, warp, lanes); });
      }
      if (working == 0) steps += slice / 64;
    }
  }

  static bool is_beside(const Thread& one, const Thread& other) {
    return one.address == other.address && one.caller == other.caller && one.step == other.step;
  }

  const Thread& hindmost(const Thread* first, Lanes lanes) {
    const Thread* found = first + __builtin_ctz(lanes);
    for_lanes(lanes, [&](int lane) {
      const Thread& thread = first[lane];
      if (thread.caller == found->caller
              ? thread.address < found->address
              : places_.is_before(place_of(thread, places_), place_of(*found, places_))) {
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

  void take_step(Thread* first, Lanes group) {
    const Thread& leader = first[__builtin_ctz(group)];
    if (leader.step != Step::access) {
      for_lanes(group, [&](int lane) {
        // Only __activemask() is still ready at a collective.
        if (first[lane].step == Step::collective) first[lane].value = group;
        resume(first[lane]);
      });
      return;
    }
    const Request request(block_, first, group, place_of(leader, places_));
    checks_.on_request(request, leader);
    for_lanes(group, [&](int lane) {
      Thread& thread = first[lane];
      thread.site = request.site;
      if (!checks_.on_access(request, thread, [&] { resume(thread); })) thread.step = Step::end;
    });
  }

  Block& block_;
  Checks& checks_;
  Places& places_;
  int poller_ = 0;
};

}  // namespace speedlab::worker
