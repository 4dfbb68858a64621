#pragma once

#include <QImage>

#include "compute/analysis/data_sheet.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

QImage picture_image(const Picture& picture);

/// The sheet's pictures side by side, each under its title.
void draw_pictures(Canvas& canvas, const DataSheet& sheet, const QRectF& area);

}  // namespace speedlab
