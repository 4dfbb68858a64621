#pragma once

#include "compute/formats/table.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

/// A table in a chart's type, for a slide. Its last column is a check, and takes that one's colour.
Chart plot_table(Captions captions, Table table);

}  // namespace speedlab
