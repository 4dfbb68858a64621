#pragma once

#include <QImage>

#include "compute/analysis/data_sheet.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

QImage picture_image(const Picture& picture);

/// Neighbouring threads get hues far apart, and differ in lightness too.
QColor thread_colour(int thread);

/// A picture of pixels, as large as fits at the top of `cell`. Any `row_threads` tint it.
void draw_picture(Canvas& canvas, const Picture& picture, const std::vector<int>& row_threads,
                  const QRectF& cell);

/// The sheet's pictures side by side, each under its title.
void draw_pictures(Canvas& canvas, const DataSheet& sheet, const QRectF& area);

}  // namespace speedlab
