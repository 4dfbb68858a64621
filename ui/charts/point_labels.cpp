#include "ui/charts/point_labels.hpp"

#include <qcustomplot.h>

#include <algorithm>
#include <cmath>

#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

constexpr double label_pitch_ems = 1.25;
constexpr double label_gap_ems = 1.6;

TextStyle point_label_style(const Canvas& canvas) { return {0.95, canvas.theme().ink}; }

}  // namespace

PointLabels::PointLabels(const Graph& graph) {
  for (const Curve& curve : graph.curves) {
    if (curve.kind == CurveKind::point) points_.push_back(&curve);
  }
  std::ranges::sort(points_, std::greater(), [](const Curve* one) { return one->points.at(0).y; });
}

double PointLabels::width(const Canvas& canvas) const {
  double widest = 0;
  for (const Curve* point : points_) {
    widest = std::max(widest, canvas.width_of(qt(point->label), point_label_style(canvas)) +
                                  label_gap_ems * canvas.em());
  }
  return widest;
}

double PointLabels::height(const Canvas& canvas) const {
  return label_pitch_ems * canvas.em() * static_cast<double>(points_.size());
}

/// Each is level with its point, unless that would crowd another or leave the area.
std::vector<double> PointLabels::middles(const Canvas& canvas, const QCPAxis& y,
                                         const QRectF& area) const {
  const double pitch = label_pitch_ems * canvas.em();
  const QCPRange range = y.range();
  std::vector<double> heights;
  double free = area.top() + pitch / 2;
  for (const Curve* point : points_) {
    const double down =
        std::log(range.upper / point->points[0].y) / std::log(range.upper / range.lower);
    free = heights.emplace_back(std::max(free, area.top() + down * area.height())) + pitch;
  }
  free = area.bottom() - pitch / 2;
  for (std::size_t index = heights.size(); index-- > 0; free = heights[index] - pitch)
    heights[index] = std::min(heights[index], free);
  return heights;
}

void PointLabels::draw(Canvas& canvas, QCPAxisRect& axes, const QRectF& area,
                       const std::function<bool(const Curve&)>& is_shown) const {
  const double em = canvas.em();
  QCPAxis* x = axes.axis(QCPAxis::atBottom);
  QCPAxis* y = axes.axis(QCPAxis::atLeft);
  const std::vector<double> heights = middles(canvas, *y, area);
  for (std::size_t index = 0; index < points_.size(); ++index) {
    const Curve& point = *points_[index];
    if (!is_shown(point)) continue;
    const QRectF box(area.right() + label_gap_ems * em, heights[index] - label_pitch_ems * em / 2,
                     width(canvas), label_pitch_ems * em);
    canvas.write(box, qt(point.label), point_label_style(canvas));
    // The line is placed when it is painted, and so follows a zoom.
    canvas.paint(box, [=, at = QPointF(point.points[0].x, point.points[0].y),
                       pen = QPen(canvas.theme().of(point.backend), std::max(1.0, em / 14),
                                  Qt::DotLine)](QCPPainter& painter, const QRectF& label) {
      const QPointF from(x->coordToPixel(at.x()), y->coordToPixel(at.y()));
      if (!area.contains(from)) return;
      painter.setAntialiasing(true);
      painter.setPen(pen);
      painter.drawPolyline(QPolygonF({from + QPointF(0.5 * em, 0), QPointF(area.right(), from.y()),
                                      QPointF(label.left() - 0.2 * em, label.center().y())}));
    });
  }
}

}  // namespace speedlab
