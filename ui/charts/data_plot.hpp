#pragma once

#include "compute/analysis/data_sheet.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

/// The answer, the matrices' numbers, and how the blocks cover the problem.
Chart plot_data(DataSheet sheet);

}  // namespace speedlab
