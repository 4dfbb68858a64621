#pragma once

#include "compute/backends/progress.hpp"
#include "compute/backends/workload_code.hpp"

namespace speedlab {

/// How much longer a stopped phase would have run, having taken `elapsed` so far.
/// `cores` is how many of its workers could run at once.
Duration project_remainder(const Progress& progress, Duration elapsed, CostCurve cost, int cores);

}  // namespace speedlab
