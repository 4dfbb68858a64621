// The arrows of an MPI timeline, from the lane of the rank that sent to that of the receiver.
#pragma once

#include "compute/model/trace.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

/// The axes have time along the bottom, and a lane for each unit on the left.
void draw_messages(Canvas& canvas, QCPAxisRect& axes, const std::vector<TracedMessage>& messages);

/// An arrow with a rim of the paper's colour, so that it shows on any lane. `em` sizes it.
void paint_message_arrow(QPainter& painter, const QLineF& line, const Theme& theme, double em);

}  // namespace speedlab
