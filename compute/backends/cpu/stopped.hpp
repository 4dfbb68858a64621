// The one line of Speedlab's that a plain file may hold is `if (stopped()) continue;`. It is asked
// once for each number on a line, or for each cell of a square, and so also counts the progress.
#pragma once

#include <atomic>

namespace speedlab {

/// What stopped() reads and writes. A plain function has no parameter to carry it.
struct StopLine {
  const std::atomic<bool>* stop = nullptr;
  std::atomic<double>* done = nullptr;
  double units_per_call = 0;
};

inline constinit thread_local StopLine this_threads_stop_line;

inline bool stopped() {
  const StopLine& line = this_threads_stop_line;
  if (line.stop->load(std::memory_order_relaxed)) return true;
  line.done->store(line.done->load(std::memory_order_relaxed) + line.units_per_call,
                   std::memory_order_relaxed);
  return false;
}

}  // namespace speedlab
