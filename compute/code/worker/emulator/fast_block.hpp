// Runs a block that is not watched. Each thread goes on until it must wait.
#pragma once

#include "compute/code/worker/emulator/collectives.hpp"
#include "compute/code/worker/emulator/fibres.hpp"

namespace speedlab::worker {

/// Lanes that ask for __activemask() at the same place in the same round are together.
inline void answer_active_masks(Thread* first, Lanes lanes) {
  Lanes asking = 0;
  for_lanes(lanes, [&](int lane) {
    if (first[lane].step == Step::collective) asking |= Lanes{1} << lane;
  });
  for_lanes(asking, [&](int lane) {
    first[lane].value = 0;
    for_lanes(asking, [&](int other) {
      if (first[other].address == first[lane].address) first[lane].value |= Lanes{1} << other;
    });
  });
}

inline void run_fast_warp(Warp& warp, Thread* first) {
  constexpr int slice = 16;  // A warp that waits for another must let it run.
  for (int round = 0; round < slice; ++round) {
    if (warp.in_collective != 0) settle_collectives(warp, first, [](Lanes) {});
    if (warp.ready == 0) return;
    answer_active_masks(first, warp.ready);
    for_lanes(warp.ready, [&](int lane) { warp.file(resume(first[lane])); });
  }
}

inline Progress run_fast(Block& block) {
  while (block.started < static_cast<int>(block.threads.size())) {
    const Thread& last = resume(start_thread(block));
    block.warps[last.rank / warp_lanes].file(last);
  }
  while (!block.is_waiting()) {
    bool goes_on = false;
    for (Warp& warp : block.warps) {
      run_fast_warp(warp, block.first_of(warp));
      goes_on = goes_on || (warp.ready | warp.in_collective) != 0;
    }
    if (goes_on) continue;
    if (!is_at_barrier(block)) return Progress::done;
    open_barrier(block);
    if (block.wants_grid_barrier) return Progress::at_grid_barrier;
  }
  return Progress::waiting;
}

}  // namespace speedlab::worker
