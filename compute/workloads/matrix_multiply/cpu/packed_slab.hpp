// A slab is some columns of A and the same rows of B; C is the sum of the slabs' products. Packing
// copies a slab into the order, and the form, in which the microkernel reads it.
//
// A 16-bit dot product does two multiplications in the time of one, if the values fit. If they do
// not, write x = low + 2¹⁶·high. Then, modulo 2³²,
//     a·b = a.low·b.low + 2¹⁶·(a.low·b.high + a.high·b.low),
// and the bracket is itself a dot product, of a with the swapped halves of b.
//
// Where a 32-bit multiply is faster than that, Winograd's identity halves the number needed:
//     a₀·b₀ + a₁·b₁ = (a₀ + b₁)·(a₁ + b₀) − a₀·a₁ − b₀·b₁.
// The surplus a₀·a₁ is the same along a row of C, and b₀·b₁ down a column, so packing sums them.
#pragma once

#include "compute/backends/cpu/aligned_array.hpp"
#include "compute/workloads/matrix_multiply/cpu/microkernel.hpp"

namespace speedlab::matrix_multiply {

enum class Form {
  low_halves,  ///< Small values: a word holds two cells.
  all_halves,  ///< A word for each cell's bracket, and then the words of `low_halves`.
  cells,       ///< A word for each cell, an even number of them, and then the surplus.
};

struct Slab {
  Range ks;
  Form form;

  [[nodiscard]] Index pairs() const { return divide_up(ks.size(), 2); }
  [[nodiscard]] Index high_steps() const { return form == Form::all_halves ? ks.size() : 0; }
  [[nodiscard]] Index steps() const {
    return form == Form::cells ? 2 * pairs() + 1 : high_steps() + pairs();
  }
};

class PackedSlab {
 public:
  /// Makes room for slabs of up to `most_steps` steps.
  PackedSlab(const Matrices& m, const Microkernel& kernel, Index most_steps);

  /// Looks at one of n parts of the slab: a row of A, and as many cells of B.
  [[nodiscard]] bool fits_16_bits(const Slab& slab, Index part) const;

  void pack_row_of_a(const Slab& slab, Index row) const;
  void pack_panel_of_b(const Slab& slab, Index column) const;

  [[nodiscard]] Index a_stride() const { return a_stride_; }
  [[nodiscard]] Word* row_of_a(Index row) const { return a_.data() + row * a_stride_; }

  /// A panel is the columns of one tile, from `column` on, for all steps.
  [[nodiscard]] Word* panel_of_b(const Slab& slab, Index column) const {
    return b_.data() + column * slab.steps();
  }

 private:
  const Matrices& m_;
  Index panel_width_;
  Index a_stride_;
  AlignedArray<Word> a_;
  AlignedArray<Word> b_;
};

}  // namespace speedlab::matrix_multiply
