// The loops where all the time goes. A tile of C stays in vector registers while a strip of A and a
// panel of B stream past, so each word that is loaded serves a whole row or column of the tile:
// with AVX-512, 10 loads feed 21 dot products of 16 lanes, and the multipliers never wait.
//
// The loops name no instruction set. They are inlined into a function that does, and take that on.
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

  /// `AddDot(sums, a, b)` adds the dot product of the halves of `a` and of each lane of `b`.
  template <auto AddDot>
  [[gnu::always_inline]] static void multiply_halves(const TileWork& work) {
    prefetch_c(work);
    Sums sums{};
    if (work.high_steps > 0) {
      add_dot_products<AddDot>(sums, work, {0, work.high_steps});
      shift_to_high_halves(sums);
    }
    add_dot_products<AddDot>(sums, work, {work.high_steps, work.steps});
    store(sums, work);
  }

  [[gnu::always_inline]] static void multiply_cells(const TileWork& work) {
    prefetch_c(work);
    Sums sums{};
    const Index last = work.steps - 1;
    for (Index step = 0; step < last; step += 2) add_winograd_products(sums, work, step);
    subtract_surplus(sums, work, last);
    store(sums, work);
  }

 private:
  // Only loops that are unrolled in full let the compiler keep this array in registers.
  using Sums = Vector[Rows][Vectors];

  [[gnu::always_inline]] static Word word_of_a(const TileWork& work, Index row, Index step) {
    return work.a[row * work.a_stride + step];
  }

  [[gnu::always_inline]] static void load_b(Vector& b, const TileWork& work, Index step,
                                            Index vector) {
    std::memcpy(&b, work.b + step * columns + vector * lanes, sizeof b);
  }

  template <auto AddDot>
  [[gnu::always_inline]] static void add_dot_products(Sums& sums, const TileWork& work,
                                                      Range steps) {
    for (Index step = steps.begin; step < steps.end; ++step) {
#pragma GCC unroll 16
      for (Index row = 0; row < Rows; ++row) {
#pragma GCC unroll 16
        for (Index vector = 0; vector < Vectors; ++vector) {
          Vector b;
          load_b(b, work, step, vector);
          AddDot(sums[row][vector], word_of_a(work, row, step), b);
        }
      }
    }
  }

  /// One multiplication serves two steps: (a₀ + b₁)(a₁ + b₀) = a₀b₀ + a₁b₁ + a surplus.
  [[gnu::always_inline]] static void add_winograd_products(Sums& sums, const TileWork& work,
                                                           Index step) {
#pragma GCC unroll 16
    for (Index row = 0; row < Rows; ++row) {
#pragma GCC unroll 16
      for (Index vector = 0; vector < Vectors; ++vector) {
        Vector b0;
        Vector b1;
        load_b(b0, work, step, vector);
        load_b(b1, work, step + 1, vector);
        sums[row][vector] +=
            (word_of_a(work, row, step) + b1) * (word_of_a(work, row, step + 1) + b0);
      }
    }
  }

  [[gnu::always_inline]] static void subtract_surplus(Sums& sums, const TileWork& work,
                                                      Index step) {
#pragma GCC unroll 16
    for (Index row = 0; row < Rows; ++row) {
#pragma GCC unroll 16
      for (Index vector = 0; vector < Vectors; ++vector) {
        Vector b;
        load_b(b, work, step, vector);
        sums[row][vector] -= word_of_a(work, row, step) + b;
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

/// Of 32 registers, 21 hold sums, 6 two steps of B, 2 two words of A, and 2 the factors.
using Tile512 = RegisterTile<Cells16, 7, 3>;
/// Of 16 registers, 8 hold sums, 4 two steps of B, 2 two words of A, and 2 the factors.
using Tile256 = RegisterTile<Cells8, 4, 2>;
using Tile128 = RegisterTile<Cells4, 4, 2>;

}  // namespace speedlab::matrix_multiply
