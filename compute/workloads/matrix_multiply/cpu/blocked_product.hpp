// The textbook loops fetch two cells for each multiplication. Here every level of memory holds
// something that is used many times before the next is fetched:
//   registers     a tile of C, for the whole depth of a slab;
//   level 1       a strip of A, as high as a tile, for all the tiles across a block;
//   level 2       a block of B, a few panels wide, for all the strips down A;
//   last level    the packed slab, which all threads share.
#pragma once

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/matrix_multiply/cpu/packed_slab.hpp"

namespace speedlab::matrix_multiply {

/// The stages of C = A × B. Each slab in turn is scanned, packed and multiplied, and the calls of
/// one stage may run side by side. They return at once after a stop.
class BlockedProduct {
 public:
  BlockedProduct(Matrices& m, const Cpu& cpu, const Microkernel& kernel);

  [[nodiscard]] Index slabs() const { return divide_up(m_.n, depth_); }
  [[nodiscard]] Index panels() const { return panels_; }
  [[nodiscard]] Index tasks() const { return tasks_; }

  /// Progress is counted in tiles, once for each slab.
  [[nodiscard]] Index work_items() const { return slabs() * tiles(); }

  /// In the form that serves any values.
  [[nodiscard]] Slab slab(Index index) const;

  /// Asks about one of n parts of the slab.
  [[nodiscard]] bool can_use_low_halves(const Slab& slab, Index part) const;
  void pack_row_of_a(const Slab& slab, Index row) const;
  void pack_panel_of_b(const Slab& slab, Index panel) const;
  void multiply(const Slab& slab, Index task, const Pieces& pieces) const;

 private:
  [[nodiscard]] Index tiles() const { return strips_ * panels_; }
  [[nodiscard]] Index panels_per_block(const Slab& slab) const;
  [[nodiscard]] Index count_tasks() const;
  void multiply_tile(const Slab& slab, Index row, Index column) const;

  Matrices& m_;
  const Cpu& cpu_;
  Microkernel kernel_;
  Index depth_;
  Index strips_;
  Index panels_;
  Index tasks_;
  PackedSlab packed_;
};

// The tuned variants, with a microkernel of the caller's choice.
Execution blocked_serial(Matrices& m, Cpu& cpu, const Microkernel& kernel);
Execution blocked_openmp(Matrices& m, Cpu& cpu, const Microkernel& kernel);

}  // namespace speedlab::matrix_multiply
