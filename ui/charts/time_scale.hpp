// The one axis that all of a chart's bars share, and the magnified one for its slivers.
#pragma once

#include "ui/charts/bar_row.hpp"

namespace speedlab {

/// In nanoseconds.
struct TimeRange {
  double lower = 0;
  double upper = 0;  ///< Zero where no bar has a time.
};

/// The shortest range that leaves every bar room for its figures, in rows of this width.
TimeRange time_range(const Canvas& canvas, const std::vector<Panel>& panels, TimeAxis axis,
                     double width);

/// Axes for rows of bars, as draw_row() takes them.
QCPAxisRect& add_time_axes(Canvas& canvas, const QRectF& area, TimeRange range, bool has_ticks);

/// The bars that are too short to compare, each labelled with its panel's tag. It has none unless
/// there are two, and the chart has room to repeat them.
Panel slivers_of(const std::vector<Panel>& panels);

/// The greatest of 1, 2, 5, 10, 20 and so on that is at most `room`.
Index round_magnification(double room);

}  // namespace speedlab
