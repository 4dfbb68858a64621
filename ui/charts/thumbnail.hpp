#pragma once

#include <QPainter>

#include "compute/model/report.hpp"
#include "ui/common/theme.hpp"

namespace speedlab {

using Thumbnail = std::function<void(QPainter&, const QRectF&, const Theme&)>;

/// A report's picture, curves, timeline or bars in miniature. It has no words, which would be too
/// small to read.
Thumbnail thumbnail_of(const Report& report, View view);

/// The same before the guess: it shows who takes part, and nothing of how they do.
Thumbnail veiled_thumbnail_of(const Report& report, View view);

}  // namespace speedlab
