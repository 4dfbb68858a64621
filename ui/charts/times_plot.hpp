#pragma once

#include "ui/charts/bar_row.hpp"

namespace speedlab {

/// Bars on a linear axis for each panel, or dots on one logarithmic axis for all.
Chart plot_times(TimesChart chart, TimeAxis axis);

}  // namespace speedlab
