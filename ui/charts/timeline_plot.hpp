#pragma once

#include "compute/analysis/timeline.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

Chart plot_timeline(TimelineChart chart);

}  // namespace speedlab
