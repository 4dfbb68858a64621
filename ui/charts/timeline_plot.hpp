#pragma once

#include "compute/analysis/timeline.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

Chart plot_timeline(TimelineChart chart);

/// One above the other.
Chart plot_timelines(Captions captions, std::vector<TimelineChart> charts);

}  // namespace speedlab
