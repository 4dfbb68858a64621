#pragma once

#include <optional>

#include "compute/backends/cpu/pieces.hpp"
#include "compute/backends/progress.hpp"

namespace speedlab {

/// While this lives, each thread of a parallel region that the calling thread opens is noted as
/// busy until it has no work left, and so is the calling thread between regions. It hooks into
/// OpenMP's runtime, so plain files need no line for it.
class RegionTracing {
 public:
  explicit RegionTracing(Progress& progress) : progress_(progress) { current = this; }
  RegionTracing(const RegionTracing&) = delete;
  RegionTracing& operator=(const RegionTracing&) = delete;
  ~RegionTracing() {
    end_alone();
    current = nullptr;
  }

  Progress* enter_region() {
    end_alone();
    return &progress_;
  }

  void leave_region() { alone_since_ = Clock::now(); }

  /// The runtime's hooks have no parameter to carry this.
  static inline constinit thread_local RegionTracing* current = nullptr;

 private:
  /// The step from one region to the next is too short to be worth a span.
  void end_alone() {
    const auto now = Clock::now();
    if (now - alone_since_ >= Progress::Lane::no_real_pause)
      progress_.lane(0).note_busy(alone_since_, now);
  }

  Progress& progress_;
  Clock::time_point alone_since_ = Clock::now();
};

// What the hooks keep for each thread of a traced region.
inline constinit thread_local Progress* traced_region = nullptr;
inline thread_local std::optional<Busy> busy_in_region;

}  // namespace speedlab
