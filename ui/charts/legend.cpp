#include "ui/charts/legend.hpp"

#include <algorithm>

namespace speedlab {
namespace {

constexpr double sample_ems = 2.4;

TextStyle legend_style(const Canvas& canvas) { return {0.9, canvas.theme().ink}; }

}  // namespace

std::vector<QRectF> Legend::lay_out(const Canvas& canvas, double width) const {
  const double em = canvas.em();
  std::vector<QRectF> boxes;
  QPointF next;
  double bottom = 0;
  for (const Entry& entry : entries_) {
    const double text =
        std::min(canvas.width_of(entry.text, legend_style(canvas)), width - sample_ems * em);
    if (next.x() + sample_ems * em + text > width) next = {0, bottom};
    const double height = canvas.height_of(entry.text, legend_style(canvas), text) + 0.2 * em;
    boxes.emplace_back(next, QSizeF(sample_ems * em + text, height));
    next.setX(boxes.back().right() + em);
    bottom = std::max(bottom, boxes.back().bottom());
  }
  return boxes;
}

double Legend::height(const Canvas& canvas, double width) const {
  const std::vector<QRectF> boxes = lay_out(canvas, width);
  return boxes.empty() ? 0 : boxes.back().bottom();
}

void Legend::draw(Canvas& canvas, QPointF corner, double width) const {
  const std::vector<QRectF> boxes = lay_out(canvas, width);
  const double em = canvas.em();
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    const QRectF box = boxes[index].translated(corner);
    canvas.paint({box.topLeft(), QSizeF((sample_ems - 0.4) * em, 1.3 * em)},
                 entries_[index].sample);
    canvas.write(box.adjusted(sample_ems * em, 0, 1, 0), entries_[index].text,
                 legend_style(canvas));
  }
}

}  // namespace speedlab
