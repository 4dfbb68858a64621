#pragma once

#include "compute/analysis/data_sheet.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

/// Blocks of threads over a problem, with the idle threads at its edge. Of a large grid it shows
/// the far corner, which is where those are.
void draw_coverage(Canvas& canvas, const GridCover& coverage, const QRectF& area);

}  // namespace speedlab
