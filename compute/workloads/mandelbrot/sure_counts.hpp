#pragma once

#include "compute/base/range.hpp"

namespace speedlab::mandelbrot {

/// For each pixel of a row, the count if no rounding can change it, and otherwise one less than
/// minus the least that it can be. `own` gets the counts as the check itself rounds.
void find_sure_counts(int* counts, int* own, Index columns, float left, float step, float cy,
                      int limit);

}  // namespace speedlab::mandelbrot
