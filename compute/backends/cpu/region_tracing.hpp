#pragma once

#include <optional>

#include "compute/backends/cpu/pieces.hpp"
#include "compute/backends/progress.hpp"

namespace speedlab {

/// While this lives, each thread of a parallel region that the calling thread opens is noted as
/// busy until it has no work left. It hooks into OpenMP's runtime, so plain files need no line for
/// it.
class RegionTracing {
 public:
  explicit RegionTracing(Progress& progress) { current = &progress; }
  RegionTracing(const RegionTracing&) = delete;
  RegionTracing& operator=(const RegionTracing&) = delete;
  ~RegionTracing() { current = nullptr; }

  /// The runtime's hooks have no parameter to carry this.
  static inline constinit thread_local Progress* current = nullptr;
};

// What the hooks keep for each thread of a traced region.
inline constinit thread_local Progress* traced_region = nullptr;
inline thread_local std::optional<Busy> busy_in_region;

}  // namespace speedlab
