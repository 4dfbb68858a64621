// Barriers, shuffles and votes: who waits for whom, and what each gets.
#pragma once

#include "compute/code/worker/emulator/threads.hpp"

namespace speedlab::worker {

inline unsigned long long result_for(int lane, const Thread* first, Lanes group) {
  using speedlab_cuda::Collective;
  const Thread& thread = first[lane];
  if (thread.collective == Collective::shuffle) {
    // A lane outside the mask gives an undefined value, which right code may fetch and not use.
    return (group >> thread.source & 1) != 0 ? first[thread.source].value
                                             : 0x100000001U * unset_word;
  }
  Lanes votes = 0;
  for_lanes(group, [&](int other) {
    const unsigned long long wanted = thread.collective == Collective::match ? thread.value : 1;
    if (first[other].value == wanted) votes |= Lanes{1} << other;
  });
  return votes;
}

inline void complete_collective(Warp& warp, Thread* first, Lanes group) {
  if (first[__builtin_ctz(group)].collective != speedlab_cuda::Collective::sync) {
    unsigned long long results[warp_lanes];
    for_lanes(group, [&](int lane) { results[lane] = result_for(lane, first, group); });
    for_lanes(group, [&](int lane) { first[lane].value = results[lane]; });
  }
  for_lanes(group, [&](int lane) { first[lane].step = Step::go_on; });
  warp.in_collective &= ~group;
  warp.ready |= group;
}

/// Lets those go on whose whole mask has come or has ended, or else those for whom no more can
/// come. `tell` hears of each group first.
template <class Tell>
void settle_collectives(Warp& warp, Thread* first, const Tell& tell) {
  for (const bool in_vain : {false, true}) {
    if (in_vain && warp.ready != 0) return;
    for (Lanes left = warp.in_collective; left != 0;) {
      const Thread& leader = first[__builtin_ctz(left)];
      Lanes group = 0;
      for_lanes(left, [&](int lane) {
        if (first[lane].mask == leader.mask && first[lane].collective == leader.collective)
          group |= Lanes{1} << lane;
      });
      left &= ~group;
      if ((leader.mask & warp.present & ~warp.ended & ~group) != 0 && !in_vain) continue;
      tell(group);
      complete_collective(warp, first, group);
    }
  }
}

/// Once no thread is ready: whether any waits at a barrier, or else all have ended.
inline bool is_at_barrier(const Block& block) {
  return std::any_of(block.warps.begin(), block.warps.end(),
                     [](const Warp& warp) { return warp.at_barrier != 0; });
}

inline void open_barrier(Block& block) {
  block.last_votes = block.votes;
  block.votes = 0;
  for (Warp& warp : block.warps) {
    warp.ready = warp.at_barrier;
    warp.at_barrier = 0;
  }
}

}  // namespace speedlab::worker
