#pragma once

#include "compute/model/machine.hpp"
#include "compute/workloads/common/matrices.hpp"

namespace speedlab::matrix_add {

/// The tuned CPU code sees a matrix as one line of cells, in stretches of whole cache lines.
inline constexpr Index stretch_cells = 16'384;

inline Index count_stretches(const Matrices& m) { return divide_up(m.cells(), stretch_cells); }

/// Adds those stretches with the widest vector units that this CPU has.
void add_stretches(Matrices& m, Range stretches, const Caches& caches);

}  // namespace speedlab::matrix_add
