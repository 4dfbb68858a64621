#pragma once

#include "compute/analysis/summary_table.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

/// A table in a chart's type, for a slide. A check takes the colour of its status.
Chart plot_table(Captions captions, SummaryTable table);

}  // namespace speedlab
