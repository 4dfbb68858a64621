// One pass through memory deals the keys out by their highest bits, into buckets that fit in a
// core's cache. Each bucket is then sorted there by its other bits. A bucket that is still too
// large is dealt out again, unless its keys are all equal.
#pragma once

#include <vector>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/sort/radix_loops.hpp"
#include "compute/workloads/sort/tuned.hpp"

namespace speedlab::sort {

class RadixSorter {
 public:
  RadixSorter(const Keys& keys, const Cpu& cpu, int threads);

  void sort();

 private:
  /// Keys that differ only in their lowest `bits`, and that end in these same places.
  struct Bucket {
    Range places;
    int bits;
    bool is_in_spare;
  };

  /// With the threads `first` to `first` + `threads` − 1. More than one are a new team.
  void sort_large(Bucket bucket, int first, int threads);
  void sort_alone(const Bucket& bucket, int thread);
  /// Gives the bits in which the keys differ.
  unsigned count(const Bucket& bucket, Digit digit, int first, int threads);
  std::vector<Bucket> deal(const Bucket& bucket, Digit digit, int first, int threads);

  [[nodiscard]] unsigned* array(bool is_spare) const {
    return is_spare ? spare_.data() : keys_.keys;
  }

  const Keys& keys_;
  const Cpu& cpu_;
  AlignedArray<unsigned> spare_;
  std::vector<Workspace> workspaces_;  ///< One for each thread.
};

}  // namespace speedlab::sort
