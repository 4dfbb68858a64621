#pragma once

#include <string>

#include "compute/analysis/sweep.hpp"

namespace speedlab {

/// A sensible list for a sweep, as it would be typed. Sizes end at `size`.
std::string suggested_list(Dimension dimension, const Workload& workload, Index size,
                           const CpuInfo& cpu);

}  // namespace speedlab
