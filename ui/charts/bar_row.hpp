// One row of the Times chart: a bar or a dot, and the words beside it.
#pragma once

#include "ui/charts/canvas.hpp"

namespace speedlab {

enum class TimeAxis { linear, logarithmic };

/// The times, in nanoseconds, between which a row draws something. Zero for a row without a time.
double earliest_time(const Bar& bar);
double latest_time(const Bar& bar);

/// A spread too small to matter gets none.
bool has_whisker(const Bar& bar);

/// The room that a row's figures need to the right of its bar.
double figures_width(const Canvas& canvas, const Bar& bar);

/// The least height of a row that is `width` wide; a message may take several lines.
double least_row_height(const Canvas& canvas, const Bar& bar, double width);

/// `row` is in pixels. The axes' vertical one must count pixels too. `spare` is the height that
/// every row has beyond its least, and only that thickens a bar.
void draw_row(Canvas& canvas, QCPAxisRect& axes, const QRectF& row, double spare, const Bar& bar,
              TimeAxis axis);

/// Each faulty line and its cure: side by side where that fits, and otherwise one above the other.
/// Returns their height.
double lay_out_bugs(Canvas& canvas, const std::vector<BugQuote>& bugs, const QRectF& area,
                    bool drawing);

}  // namespace speedlab
