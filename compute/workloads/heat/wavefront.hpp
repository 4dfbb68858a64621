#pragma once

#include "compute/backends/cpu/aligned_array.hpp"
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/heat/tuned.hpp"

namespace speedlab::heat {

/// One pass through memory, which takes some steps at once.
struct Pass {
  const float* from;
  float* to;
  Index n;
  int steps;
};

/// One thread's rows, two for each step of a pass.
class Wavefront {
 public:
  static constexpr int most_steps = 12;
  static constexpr Index row_cells = 384;  // All rows then fit in an L1 cache of 48 KiB.
  static constexpr Index tile_columns = row_cells - Index{2} * most_steps;
  static constexpr Index pitch = row_cells + 16;

  Wavefront() { std::fill_n(rows_.data(), cells, 0.0F); }

  /// Works out the tiles of `tile_rows` rows, which are numbered across and then down.
  void sweep(const Pass& pass, Range tiles, Index tile_rows) const;

 private:
  static constexpr Index cells = (2 * most_steps + 2) * pitch;

  AlignedArray<float> rows_{cells};
};

/// Cuts the steps into an even number of passes, so that the last one ends in the plate, and calls
/// `sweep(pass, pieces, tile_rows)` for each.
template <class Sweep>
void in_passes(const Plate& plate, const Cpu& cpu, const Sweep& sweep) {
  const Index across = divide_up(plate.n, Wavefront::tile_columns);
  const Index down = round_up(divide_up(plate.n, 512) * across, cpu.threads()) / across;
  const Index tile_rows = std::max<Index>(divide_up(plate.n, down), 32);
  const Index tiles = across * divide_up(plate.n, tile_rows);
  const Index passes = round_up(divide_up(plate.steps, Wavefront::most_steps), 2);
  for (Index index = 0; index < passes && !cpu.stopped(); ++index) {
    const auto steps =
        static_cast<int>(plate.steps * (index + 1) / passes - plate.steps * index / passes);
    const bool is_even = index % 2 == 0;
    const Pieces pieces = cpu.split(tiles, tile_rows * Wavefront::row_cells);
    cpu.progress().settle(index * tiles);
    cpu.progress().expect(passes * tiles);
    sweep(Pass{is_even ? plate.cells : plate.spare, is_even ? plate.spare : plate.cells, plate.n,
               steps},
          pieces, tile_rows);
  }
}

}  // namespace speedlab::heat
