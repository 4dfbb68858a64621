#pragma once

#include <string_view>
#include <vector>

#include "compute/workloads/common/matrices.hpp"

namespace speedlab::matrix_multiply {

/// 32 bits of packed input: one cell, or two 16-bit halves.
using Word = std::uint32_t;

/// A tile of C, and the packed words whose products it receives. Each step takes one word for
/// every row of the tile and one for every column.
struct TileWork {
  const Word* a;  ///< A row for each row of the tile, `a_stride` apart.
  Index a_stride;
  const Word* b;  ///< A row as wide as the tile for each step, with no gaps.
  Index steps;
  Index high_steps;  ///< This many of the steps come first and count 2¹⁶ times.
  Cell* c;
  Index c_stride;
  bool overwrite;  ///< C holds no partial sums yet.
};

/// The innermost loops, for one instruction set.
struct Microkernel {
  using Function = void (*)(const TileWork&);

  /// Room for the largest tile: 32 registers of 16 cells.
  static constexpr Index most_cells = 512;

  std::string_view name;
  Index rows;
  Index columns;
  Function multiply_cells;   ///< Null where three passes on halves are faster.
  Function multiply_halves;  ///< Null without a 16-bit dot product.
};

Microkernel avx512_vnni_microkernel();
Microkernel avx512_microkernel();
Microkernel avx_vnni_microkernel();
Microkernel avx2_microkernel();
Microkernel portable_microkernel();

/// Those that this CPU can run, the fastest first.
std::vector<Microkernel> usable_microkernels();

}  // namespace speedlab::matrix_multiply
