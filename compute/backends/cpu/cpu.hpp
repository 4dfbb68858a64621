#pragma once

#include "compute/backends/progress.hpp"
#include "compute/model/variant.hpp"
#include "compute/backends/cpu/pieces.hpp"
#include "compute/model/machine.hpp"

namespace speedlab {

/// What a serial or OpenMP variant is given besides its problem.
class Cpu {
 public:
  Cpu(int threads, const Caches& caches, Progress& progress, Options options = {})
      : threads_(threads), caches_(caches), progress_(progress), options_(std::move(options)) {}

  /// One of the variant's own options; empty if it was not given.
  [[nodiscard]] std::string option(const std::string& name) const {
    const auto found = options_.find(name);
    return found == options_.end() ? "" : found->second;
  }

  [[nodiscard]] int threads() const { return threads_; }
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
  Caches caches_;
  Progress& progress_;
  Options options_;
};

}  // namespace speedlab
