// Ends a check that would take too long, and says how far it got.
#pragma once

#include "compute/code/worker/emulator/reporting.hpp"
#include "compute/code/worker/orders.hpp"

namespace speedlab::worker {

class Budget {
 public:
  /// For one call of `solve`, or for a whole program. The time is the CPU's.
  void start() {
    const char* seconds = std::getenv("SPEEDLAB_CHECK_SECONDS");
    const double limit = seconds != nullptr ? std::atof(seconds) : 0;
    deadline_ = limit > 0 ? now() + 1e9 * limit : 0;
  }

  /// Counts work, and looks at the clock now and then. `thread` is null for the host.
  void spend(int steps, const Thread* thread) {
    steps_ += steps;
    if (steps_ < 1 << 20) return;
    steps_ = 0;
    if (deadline_ == 0 || now() < deadline_) return;
    if (thread == nullptr) stop_with(host_note(Event::too_long));
    Observation note = note_of(Event::too_long, *thread);
    note.other.stack = grid.launched_at;
    note.numbers[0] = (grid.block_serial - grid.launch_serial) / grid.block_threads;
    note.numbers[1] = std::int64_t{grid.size.x} * grid.size.y * grid.size.z;
    note.numbers[2] = static_cast<std::int64_t>(thread->turns);
    stop_with(note);
  }

 private:
  static double now() { return nanoseconds(CLOCK_PROCESS_CPUTIME_ID); }

  double deadline_;
  int steps_;
};

inline Budget budget;

}  // namespace speedlab::worker
