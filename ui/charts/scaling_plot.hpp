#pragma once

#include "compute/analysis/sweep.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

/// A sweep's graphs side by side, over their legend.
Chart plot_scaling(ScalingChart chart);

}  // namespace speedlab
