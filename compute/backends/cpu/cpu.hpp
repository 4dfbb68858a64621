#pragma once

#include <algorithm>

#include "compute/backends/cpu/pieces.hpp"
#include "compute/backends/execution.hpp"
#include "compute/backends/progress.hpp"
#include "compute/model/input.hpp"
#include "compute/model/machine.hpp"

namespace speedlab {

/// What a serial or OpenMP variant is given besides its problem.
class Cpu {
 public:
  Cpu(int threads, const CpuInfo& info, Progress& progress, Options options = {})
      : threads_(threads),
        cores_(info.allowed_cores),
        caches_(info.caches),
        progress_(progress),
        options_(std::move(options)) {}

  /// One of the variant's own options; empty if it was not given.
  [[nodiscard]] std::string option(const std::string& name) const {
    const auto found = options_.find(name);
    return found == options_.end() ? "" : found->second;
  }

  [[nodiscard]] int threads() const { return threads_; }
  [[nodiscard]] int cores_in_use() const { return std::min(threads_, cores_); }
  [[nodiscard]] Progress& progress() const { return progress_; }
  [[nodiscard]] const Caches& caches() const { return caches_; }

  // For work outside the pieces, which must show in a timeline and end early too.
  [[nodiscard]] Busy busy() const { return Busy(progress_); }
  [[nodiscard]] bool stopped() const { return progress_.stopped(); }

  /// `steps_per_item` is the length of the loop inside an item, such as the columns of a row.
  [[nodiscard]] Pieces split(Index items, Index steps_per_item = 1) const {
    return {items, steps_per_item, threads_, progress_};
  }

 private:
  int threads_;
  int cores_;
  Caches caches_;
  Progress& progress_;
  Options options_;
};

}  // namespace speedlab
