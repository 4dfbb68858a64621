#pragma once

#include "compute/backends/cpu/aligned_array.hpp"
#include "compute/model/machine.hpp"
#include "compute/workloads/transpose/tuned.hpp"

namespace speedlab::transpose {

/// One thread's room to turn a tile in, within its L2 cache.
class FlippedTile {
 public:
  static constexpr Index rows = 128;
  static constexpr Index columns = 512;
  static constexpr Index pitch = rows + 16;  ///< Not a power of two, whose lines would collide.

  static Index count(const Flip& flip) {
    return divide_up(flip.n, rows) * divide_up(flip.n, columns);
  }

  void move(const Flip& flip, Range tiles, const Caches& caches) const;

 private:
  AlignedArray<float> turned_{columns * pitch};
};

}  // namespace speedlab::transpose
