// Whether all the threads come that a barrier, a shuffle or a vote waits for.
#pragma once

#include "compute/code/worker/emulator/checks/access.hpp"

namespace speedlab::worker {

class BarrierCheck {
 public:
  explicit BarrierCheck(CheckContext& context) : context_(context) {}

  /// Every thread is at a barrier or has ended.
  void on_barrier(Block& block) {
    const Thread& leader =
        *std::find_if(block.threads.begin(), block.threads.end(),
                      [](const Thread& one) { return one.step == Step::barrier; });
    const Place barrier = place_of(leader, context_.places);
    const Thread* absent = nullptr;
    int came = 0;
    for (Thread& thread : block.threads) {
      if (thread.step == Step::barrier && thread.caller == leader.caller &&
          thread.address == leader.address) {
        ++came;
      } else if (absent == nullptr ||
                 (has_returned(*absent, barrier) && !has_returned(thread, barrier))) {
        absent = &thread;
      }
      if (thread.step == Step::barrier) thread.last_barrier = barrier;
    }
    if (absent == nullptr || context_.reporter.has_lost_work) return;
    const Event event = has_returned(*absent, barrier) ? Event::early_return : Event::barrier;
    if (!context_.reporter.is_news(event, barrier)) return;
    Observation note = note_on(event, block, leader, *absent);
    if (absent->step == Step::end) note.other.stack = {};
    note.is_harmless = event == Event::early_return ? 1 : 0;
    note.numbers[0] = came;
    note.numbers[1] = static_cast<std::int64_t>(block.threads.size());
    send_note(note);
  }

  void on_collective(Block& block, const Warp& warp, Lanes group) {
    const Thread* first = block.first_of(warp);
    const Thread& leader = first[__builtin_ctz(group)];
    const Lanes named = leader.mask & warp.present;
    if (const Lanes strangers = group & ~leader.mask; strangers != 0) {
      report_mask(block, first[__builtin_ctz(strangers)], first[__builtin_ctz(strangers)]);
    } else if (const Lanes missing = named & ~warp.ended & ~group; missing != 0) {
      report_mask(block, leader, first[__builtin_ctz(missing)]);
    }
    if (leader.collective != speedlab_cuda::Collective::shuffle) return;
    for_lanes(group, [&](int lane) {
      if (((named & ~group) >> first[lane].source & 1) != 0)
        report_mask(block, first[lane], first[first[lane].source]);
      if (((leader.mask & ~warp.present) >> first[lane].source & 1) != 0)
        report_absent_lane(block, first[lane]);
    });
  }

 private:
  /// Whether it returned on its way to the barrier, and did not go round it. CUDA counts it as
  /// there.
  [[nodiscard]] bool has_returned(const Thread& thread, Place barrier) const {
    if (thread.step != Step::end || thread.returned_at == 0) return false;
    const bool is_in_loop =
        thread.last_barrier != 0 && !context_.places.is_before(thread.last_barrier, barrier);
    return is_in_loop || context_.places.is_before(thread.returned_at, barrier);
  }

  Observation note_on(Event event, const Block& block, const Thread& thread, const Thread& other) {
    const auto stack = [&](const Thread& one) {
      return context_.places.stack_of(place_of(one, context_.places));
    };
    Observation note = block.note(event, thread, stack(thread));
    note.other = block.note(event, other, stack(other)).actor;
    return note;
  }

  /// Right code may fetch such a value and not use it.
  void report_absent_lane(const Block& block, const Thread& thread) {
    if (!context_.reporter.is_news(Event::absent_lane, place_of(thread, context_.places))) return;
    Observation note = note_on(Event::absent_lane, block, thread, thread);
    note.other = {};
    note.is_harmless = 1;
    note.numbers[0] = thread.source;
    note.numbers[1] = static_cast<std::int64_t>(block.threads.size());
    send_note(note);
  }

  void report_mask(const Block& block, const Thread& thread, const Thread& other) {
    if (context_.reporter.has_lost_work ||
        !context_.reporter.is_news(Event::warp_mask, place_of(thread, context_.places))) {
      return;
    }
    Observation note = note_on(Event::warp_mask, block, thread, other);
    note.numbers[0] = thread.mask;
    send_note(note);
  }

  CheckContext& context_;
};

}  // namespace speedlab::worker
