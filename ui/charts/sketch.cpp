#include "ui/charts/sketch.hpp"

#include <qcustomplot.h>

#include <algorithm>

namespace speedlab {

QColor Sketch::colour_of(Tone tone) const {
  const Theme& theme = canvas_.theme();
  return std::array{theme.ink, theme.faint_ink, theme.accent, theme.good, theme.bad}.at(
      static_cast<std::size_t>(tone));
}

QRectF Sketch::slot(double column, int columns, int row, int rows, double ems_wide) const {
  const double height = 1.35 * em();
  const double pitch = area_.width() / columns;
  const double width = ems_wide * em();
  return {area_.left() + (column + 0.5) * pitch - width / 2,
          area_.top() + row * (area_.height() - height) / (rows - 1), width, height};
}

void Sketch::cell(const QRectF& box, const QString& text, Tone tone) const {
  const bool is_filled = tone != Tone::plain && tone != Tone::faint;
  const Theme& theme = canvas_.theme();
  const QColor colour = colour_of(tone);
  const QColor edge = tone == Tone::faint ? theme.rule : colour;
  canvas_.paint(
      box, [pen = QPen(edge, std::max(1.0, em() / 18)), fill = is_filled ? colour : theme.paper](
               QCPPainter& painter, const QRectF& place) {
        painter.setPen(pen);
        painter.setBrush(fill);
        painter.drawRect(place);
      });
  canvas_.write(box, text, {0.88, is_filled ? theme.paper : colour, is_filled}, Qt::AlignCenter);
}

void Sketch::wash(const QRectF& box, Tone tone) const {
  QColor colour = colour_of(tone);
  colour.setAlphaF(0.3F);
  canvas_.paint(
      box, [colour](QCPPainter& painter, const QRectF& place) { painter.fillRect(place, colour); });
}

void Sketch::ring(const QRectF& box, Tone tone) const {
  canvas_.paint(box, [pen = QPen(colour_of(tone), std::max(1.5, em() / 9))](QCPPainter& painter,
                                                                            const QRectF& place) {
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(place);
  });
}

void Sketch::grid(const QRectF& box, int columns, int rows) const {
  canvas_.paint(box, [=, pen = QPen(canvas_.theme().rule, std::max(1.0, em() / 18))](
                         QCPPainter& painter, const QRectF& place) {
    painter.setPen(pen);
    for (int column = 0; column <= columns; ++column) {
      const double x = place.left() + place.width() * column / columns;
      painter.drawLine(QLineF(x, place.top(), x, place.bottom()));
    }
    for (int row = 0; row <= rows; ++row) {
      const double y = place.top() + place.height() * row / rows;
      painter.drawLine(QLineF(place.left(), y, place.right(), y));
    }
  });
}

void Sketch::line(QPointF from, QPointF to, Tone tone) const {
  const QPen pen(colour_of(tone), std::max(1.0, em() / (tone == Tone::faint ? 24 : 12)));
  canvas_.paint(QRectF(from, to).normalized(), [=](QCPPainter& painter, const QRectF& /*box*/) {
    painter.setPen(pen);
    painter.drawLine(QLineF(from, to));
  });
}

void Sketch::arrow(QPointF from, QPointF to, Tone tone) const {
  const QPointF along = (to - from) * (0.42 * em() / QLineF(from, to).length());
  const QPointF across(0.4 * along.y(), -0.4 * along.x());
  line(from, to - along, tone);
  const QPolygonF head{to, to - along + across, to - along - across};
  canvas_.paint(head.boundingRect(),
                [head, colour = colour_of(tone)](QCPPainter& painter, const QRectF& /*box*/) {
                  painter.setPen(Qt::NoPen);
                  painter.setBrush(colour);
                  painter.drawPolygon(head);
                });
}

void Sketch::arrow_down(const QRectF& from, const QRectF& to, Tone tone) const {
  const double reach = 0.45 * to.width();
  const double lean = std::clamp(0.15 * (from.center().x() - to.center().x()), -reach, reach);
  arrow({from.center().x(), from.bottom()}, {to.center().x() + lean, to.top()}, tone);
}

void Sketch::words(const QRectF& box, const QString& text, Tone tone,
                   Qt::Alignment alignment) const {
  canvas_.write(box, text, {0.88, colour_of(tone)}, alignment);
}

}  // namespace speedlab
