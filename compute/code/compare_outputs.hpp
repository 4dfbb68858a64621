#pragma once

#include "compute/code/call.hpp"

namespace speedlab {

/// Integers must be equal. A floating-point item is right if |got − want| is at most `tolerance`
/// times the larger of |want| and the root mean square of its output. The answer is the first
/// output, or its sum. With `columns`, an output of whole rows is read as a matrix.
Judgement compare_outputs(const Slots& got, const Slots& wanted, double tolerance, Index columns);

}  // namespace speedlab
