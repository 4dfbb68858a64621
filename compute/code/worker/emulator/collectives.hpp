// Barriers, shuffles and votes: who waits for whom, and what each gets.
#pragma once

#include "compute/code/worker/emulator/ordering.hpp"

namespace speedlab::worker {

inline void report_mask(const Thread& thread, const Thread& other) {
  if (grid.has_lost_work || !is_news(Event::warp_mask, place_of(thread))) return;
  Observation note = note_of(Event::warp_mask, thread);
  note.other = actor_of(other);
  note.numbers[0] = thread.mask;
  send_note(note);
}

inline unsigned long long result_for(int lane, const Thread* first, Lanes group) {
  using speedlab_cuda::Collective;
  const Thread& thread = first[lane];
  if (thread.collective == Collective::shuffle) {
    if ((group >> thread.source & 1) != 0) return first[thread.source].value;
    // A lane outside the mask gives an undefined value, which right code may fetch and not use.
    if (((thread.mask & warps[thread.rank / warp_lanes].present) >> thread.source & 1) != 0)
      report_mask(thread, first[thread.source]);
    return 0x0101010101010101U * unset_byte;
  }
  Lanes votes = 0;
  for_lanes(group, [&](int other) {
    const unsigned long long wanted = thread.collective == Collective::match ? thread.value : 1;
    if (first[other].value == wanted) votes |= Lanes{1} << other;
  });
  return votes;
}

inline void complete_collective(Warp& warp, Thread* first, Lanes group) {
  unsigned long long results[warp_lanes];
  if (first[__builtin_ctz(group)].collective == speedlab_cuda::Collective::sync) {
    order_lanes(warp, group);
  } else {
    for_lanes(group, [&](int lane) { results[lane] = result_for(lane, first, group); });
    for_lanes(group, [&](int lane) { first[lane].value = results[lane]; });
  }
  share_acquisitions(first, group);
  for_lanes(group, [&](int lane) { first[lane].step = Step::go_on; });
  warp.in_collective &= ~group;
  warp.ready |= group;
}

/// Lets those go on whose whole mask has come or has ended. With `in_vain`, no more will come.
inline void settle_collectives(Warp& warp, Thread* first, bool in_vain) {
  for (Lanes left = warp.in_collective; left != 0;) {
    const Thread& leader = first[__builtin_ctz(left)];
    Lanes group = 0;
    for_lanes(left, [&](int lane) {
      if (first[lane].mask == leader.mask && first[lane].collective == leader.collective)
        group |= Lanes{1} << lane;
    });
    left &= ~group;
    const Lanes missing = leader.mask & warp.present & ~warp.ended & ~group;
    if (missing != 0 && !in_vain) continue;
    if (const Lanes strangers = group & ~leader.mask; strangers != 0) {
      report_mask(first[__builtin_ctz(strangers)], first[__builtin_ctz(strangers)]);
    } else if (missing != 0) {
      report_mask(leader, first[__builtin_ctz(missing)]);
    }
    complete_collective(warp, first, group);
  }
}

/// Whether it returned on its way to the barrier, and did not go round it. CUDA counts it as there.
inline bool has_returned(const Thread& thread, Place barrier) {
  if (thread.step != Step::end || thread.returned_at == 0) return false;
  const bool is_in_loop =
      thread.last_barrier != 0 && !places.is_before(thread.last_barrier, barrier);
  return is_in_loop || places.is_before(thread.returned_at, barrier);
}

/// Every thread is at a barrier or has ended. False if all have ended.
inline bool complete_barrier() {
  Thread* const last = threads + grid.block_threads;
  const Thread* leader = threads;
  while (leader < last && leader->step != Step::barrier) ++leader;
  if (leader == last) return false;

  const Place barrier = place_of(*leader);
  const Thread* absent = nullptr;
  int came = 0;
  int votes = 0;
  for (const Thread* thread = threads; thread < last; ++thread) {
    const bool waits_here = thread->step == Step::barrier && thread->caller == leader->caller &&
                            thread->address == leader->address;
    came += waits_here ? 1 : 0;
    votes += thread->step == Step::barrier ? static_cast<int>(thread->value) : 0;
    if (!waits_here &&
        (absent == nullptr || (has_returned(*absent, barrier) && !has_returned(*thread, barrier))))
      absent = thread;
  }
  const Event event =
      absent != nullptr && has_returned(*absent, barrier) ? Event::early_return : Event::barrier;
  if (absent != nullptr && !grid.has_lost_work && is_news(event, barrier)) {
    Observation note = note_of(event, *leader);
    note.other = actor_of(*absent);
    if (absent->step == Step::end) note.other.stack = {};
    note.numbers[0] = came;
    note.numbers[1] = grid.block_threads;
    send_note(note);
  }
  order_block();
  for (Thread* thread = threads; thread < last; ++thread) {
    if (thread->step != Step::barrier) continue;
    thread->last_barrier = barrier;
    thread->step = Step::go_on;
    thread->value = votes;
    warps[thread->rank / warp_lanes].ready |= Lanes{1} << thread->lane();
  }
  return true;
}

}  // namespace speedlab::worker
