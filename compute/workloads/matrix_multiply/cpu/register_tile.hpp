// The loop where all the time goes. A tile of C stays in vector registers while a strip of A and a
// panel of B stream past, so each word that is loaded serves a whole row or column of the tile:
// with AVX-512, 11 loads feed 24 multiplications of 16 lanes, and the multipliers never wait.
//
// The loop names no instruction set. It is inlined into a function that does, and takes that on.
#pragma once

#include <cstring>

#include "compute/workloads/matrix_multiply/cpu/microkernel.hpp"

namespace speedlab::matrix_multiply {

template <class VectorType, Index Rows, Index Vectors>
class RegisterTile {
 public:
  using Vector = VectorType;

  static constexpr Index lanes = sizeof(Vector) / sizeof(Cell);
  static constexpr Index rows = Rows;
  static constexpr Index columns = Vectors * lanes;
  static_assert(rows * columns <= Microkernel::most_cells);

  /// `AddProducts(sums, a, b)` adds the product of the word `a` and each lane of `b` to `sums`.
  template <auto AddProducts>
  [[gnu::always_inline]] static void multiply(const TileWork& work) {
    prefetch_c(work);
    Sums sums{};
    if (work.high_steps > 0) {
      add_steps<AddProducts>(sums, work, {0, work.high_steps});
      shift_to_high_halves(sums);
    }
    add_steps<AddProducts>(sums, work, {work.high_steps, work.steps});
    store(sums, work);
  }

 private:
  // Only loops that are unrolled in full let the compiler keep this array in registers.
  using Sums = Vector[Rows][Vectors];

  template <auto AddProducts>
  [[gnu::always_inline]] static void add_steps(Sums& sums, const TileWork& work, Range steps) {
    for (Index step = steps.begin; step < steps.end; ++step) {
#pragma GCC unroll 16
      for (Index row = 0; row < Rows; ++row) {
#pragma GCC unroll 16
        for (Index vector = 0; vector < Vectors; ++vector) {
          Vector b;
          std::memcpy(&b, work.b + step * columns + vector * lanes, sizeof b);
          AddProducts(sums[row][vector], work.a[row * work.a_stride + step], b);
        }
      }
    }
  }

  [[gnu::always_inline]] static void shift_to_high_halves(Sums& sums) {
#pragma GCC unroll 16
    for (Index row = 0; row < Rows; ++row) {
#pragma GCC unroll 16
      for (Index vector = 0; vector < Vectors; ++vector) sums[row][vector] <<= 16;
    }
  }

  /// C comes from main memory, and has the whole loop's time to arrive.
  [[gnu::always_inline]] static void prefetch_c(const TileWork& work) {
    for (Index row = 0; row < Rows; ++row) {
      const Cell* cells = work.c + row * work.c_stride;
      for (Index column = 0; column < columns; column += lanes) __builtin_prefetch(cells + column);
      __builtin_prefetch(cells + columns - 1);
    }
  }

  [[gnu::always_inline]] static void store(const Sums& sums, const TileWork& work) {
#pragma GCC unroll 16
    for (Index row = 0; row < Rows; ++row) {
#pragma GCC unroll 16
      for (Index vector = 0; vector < Vectors; ++vector) {
        Cell* cells = work.c + row * work.c_stride + vector * lanes;
        Vector total{};
        if (!work.overwrite) std::memcpy(&total, cells, sizeof total);
        total += sums[row][vector];
        std::memcpy(cells, &total, sizeof total);
      }
    }
  }
};

using Cells4 = Cell __attribute__((vector_size(16)));
using Cells8 = Cell __attribute__((vector_size(32)));
using Cells16 = Cell __attribute__((vector_size(64)));

/// Of 32 registers, 24 hold sums, 3 hold B, and the rest a word of A and products.
using Tile512 = RegisterTile<Cells16, 8, 3>;
/// Of 16 registers, 12 hold sums, 2 hold B, and one each a word of A and a product.
using Tile256 = RegisterTile<Cells8, 6, 2>;
using Tile128 = RegisterTile<Cells4, 4, 2>;

}  // namespace speedlab::matrix_multiply
