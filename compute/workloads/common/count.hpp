#pragma once

#include "compute/backends/execution.hpp"

namespace speedlab {

/// A count as tuned code holds it: in the type that CUDA's 64-bit atomicAdd takes.
using Count = unsigned long long;

/// The problem's buffer `count`.
Count& count_in(const Problem& problem);

}  // namespace speedlab
