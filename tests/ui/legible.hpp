#pragma once

#include <gtest/gtest.h>
#include <qcustomplot.h>

#include "ui/charts/canvas.hpp"

namespace speedlab {

/// Draws a chart as it would be exported, and fails on text that is clipped, overlapping or tiny.
inline void expect_legible(const Chart& chart, QSize size, int least_pixels) {
  QCustomPlot plot;
  Canvas canvas(plot, size, Theme::light(), 4);
  canvas.set_venue(Venue::picture);
  chart(canvas);
  std::vector<QRectF> earlier;
  for (const PlacedText& text : canvas.texts()) {
    SCOPED_TRACE(text.text.toStdString());
    const QRectF covered = QFontMetricsF(text.font)
                               .boundingRect(text.box, text.alignment, text.text)
                               .adjusted(1, 1, -1, -1);
    EXPECT_TRUE(QRectF({}, size).contains(covered));
    EXPECT_GE(text.font.pixelSize(), least_pixels);
    for (const QRectF& other : earlier) EXPECT_FALSE(other.intersects(covered));
    earlier.push_back(covered);
  }
}

}  // namespace speedlab
