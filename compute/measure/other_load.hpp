#pragma once

#include <algorithm>

#include "compute/platform/pause.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {

/// How many of the `allowed` cores other programs took, if they kept `busy` of the `reachable` ones
/// busy. Under a CPU quota more are reachable than allowed, and the spare ones are theirs to have.
constexpr double cores_taken(double busy, int reachable, int allowed) {
  return std::clamp<double>(busy - std::max(0, reachable - allowed), 0, allowed);
}

/// Measures what other programs do, from its making on, on the cores that this process may use.
class OtherLoad {
 public:
  /// `elsewhere`, here and below, is the CPU time so far of the processes that work for this one.
  explicit OtherLoad(Seconds elsewhere = {}) : elsewhere_at_start_(elsewhere) {}

  [[nodiscard]] double cores_taken_of(int allowed, Seconds elsewhere = {}) const {
    const Moment now = Moment::now();
    const Seconds elapsed = now.awake - start_.awake;
    // The system counts CPU time in ticks, which would swamp a shorter stretch.
    if (elapsed < Seconds(0.15)) return 0;
    const Seconds ours = now.cpu_time - start_.cpu_time + elsewhere - elsewhere_at_start_;
    const Seconds others = busy_time_of(cores_) - busy_at_start_ - ours;
    return cores_taken(others / elapsed, static_cast<int>(cores_.size()), allowed);
  }

 private:
  Seconds elsewhere_at_start_;
  CoreSet cores_ = cores_of_process();
  Seconds busy_at_start_ = busy_time_of(cores_);
  Moment start_ = Moment::now();
};

}  // namespace speedlab
