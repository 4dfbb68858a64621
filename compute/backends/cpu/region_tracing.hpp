#pragma once

#include <mutex>

#include "compute/backends/progress.hpp"

namespace speedlab {

/// While this lives, hooks in OpenMP's runtime follow the calling thread and the regions that it
/// opens, so plain files need no line for a timeline. The progress then has the trace.
class RegionTracing {
 public:
  explicit RegionTracing(Progress& progress);
  RegionTracing(const RegionTracing&) = delete;
  RegionTracing& operator=(const RegionTracing&) = delete;
  ~RegionTracing();

  /// To be called before the clock starts.
  static void prepare(int threads);

 private:
  std::scoped_lock<std::mutex> turn_;  ///< The hooks serve one trace at a time.
  Progress& progress_;
  Trace trace_;
};

}  // namespace speedlab
