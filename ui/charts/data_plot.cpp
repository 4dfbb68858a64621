#include "ui/charts/data_plot.hpp"

#include <qcustomplot.h>

#include "ui/charts/coverage_plot.hpp"
#include "ui/charts/picture_plot.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

constexpr double number_size = 0.88;
constexpr double number_line = 1.2;  // In ems.

class DataPlot {
 public:
  DataPlot(Canvas& canvas, const DataSheet& sheet) : canvas_(canvas), sheet_(sheet) {}

  void draw() {
    const QRectF area = canvas_.frame(
        sheet_.captions, [&](double width) { return lay_out({0, 0, width, 0}, false); },
        [&] {
          double widest = 0;
          for (const Excerpt& part : sheet_.excerpts)
            widest = std::max(widest, size_of(part).width());
          return widest;
        });
    lay_out(area, true);
  }

 private:
  [[nodiscard]] TextStyle title_style() const { return {1, canvas_.theme().ink, true}; }

  static QString number(Index value) { return QString::number(value).replace('-', u'−'); }

  [[nodiscard]] double cell_width(const Excerpt& excerpt) const {
    double widest = 0;
    for (const std::vector<Index>& row : excerpt.rows) {
      for (const Index value : row) {
        widest = std::max(widest, canvas_.width_of(number(value), {number_size, {}, true}));
      }
    }
    return widest + 0.5 * canvas_.em();
  }

  [[nodiscard]] QSizeF size_of(const Excerpt& excerpt) const {
    const auto side = static_cast<double>(excerpt.rows.size());
    return {std::max(side * cell_width(excerpt) + 0.5 * canvas_.em(),
                     canvas_.width_of(qt(excerpt_title(excerpt, sheet_.size)), title_style())),
            (side * number_line + 2.1) * canvas_.em()};
  }

  /// Flows the parts like words, and returns their height.
  double lay_out(const QRectF& area, bool drawing) {
    const double em = canvas_.em();
    const TextStyle plain{1, canvas_.theme().ink};
    const double answer = canvas_.height_of(qt(sheet_.answer), plain, area.width()) + em;
    if (drawing)
      canvas_.write({area.topLeft(), QSizeF(area.width(), answer)}, qt(sheet_.answer), plain);

    if (!sheet_.pictures.empty()) {
      if (drawing) draw_pictures(canvas_, sheet_, area.adjusted(0, answer, 0, 0));
      return answer + 15 * em;
    }

    QPointF next(area.left(), area.top() + answer);
    double bottom = next.y();
    const auto place = [&](QSizeF size) {
      if (next.x() > area.left() && next.x() + size.width() > area.right())
        next = {area.left(), bottom};
      const QRectF box(next, size);
      next.rx() += size.width() + 1.5 * em;
      bottom = std::max(bottom, box.bottom());
      return box;
    };
    for (const Excerpt& excerpt : sheet_.excerpts) {
      const QRectF box = place(size_of(excerpt));
      if (drawing) draw_excerpt(excerpt, box);
    }
    const bool square = sheet_.coverage.block.shaped;
    QRectF box =
        place({square ? std::min(24 * em, area.width()) : area.width(), (square ? 12 : 9) * em});
    if (drawing) {
      box.setRight(area.right());
      box.setBottom(std::max(box.bottom(), area.bottom() - 0.4 * em));
      draw_coverage(canvas_, sheet_.coverage, box);
    }
    return bottom - area.top() + 0.4 * em;
  }

  void draw_excerpt(const Excerpt& excerpt, const QRectF& box) {
    const double em = canvas_.em();
    const Theme& theme = canvas_.theme();
    canvas_.write({box.topLeft(), QSizeF(box.width(), 1.4 * em)},
                  qt(excerpt_title(excerpt, sheet_.size)), title_style());
    const QSizeF cell(cell_width(excerpt), number_line * em);
    const Index side = std::ssize(excerpt.rows);
    const QPointF origin = box.topLeft() + QPointF(0, 1.55 * em);
    outline(
        QRectF(origin, cell * static_cast<double>(side)).adjusted(0, -0.1 * em, 0.5 * em, 0.1 * em),
        theme.rule);
    for (Index row = 0; row < side; ++row) {
      for (Index column = 0; column < side; ++column) {
        const QRectF spot(origin + QPointF(static_cast<double>(column) * cell.width(),
                                           static_cast<double>(row) * cell.height()),
                          cell);
        const bool wrong = excerpt.wrong && excerpt.wrong->row == excerpt.first_row + row &&
                           excerpt.wrong->column == excerpt.first_column + column;
        if (wrong) outline(spot.translated(0.25 * em, 0), theme.bad);
        canvas_.write(spot, number(excerpt.rows[row][column]),
                      {number_size, wrong ? theme.bad : theme.ink, wrong},
                      Qt::AlignRight | Qt::AlignVCenter);
      }
    }
  }

  void outline(const QRectF& area, const QColor& colour) {
    canvas_.paint(area,
                  [pen = QPen(colour, canvas_.em() / 10)](QCPPainter& painter, const QRectF& box) {
                    painter.setPen(pen);
                    painter.setBrush(Qt::NoBrush);
                    painter.drawRect(box);
                  });
  }

  Canvas& canvas_;
  const DataSheet& sheet_;
};

}  // namespace

Chart plot_data(DataSheet sheet) {
  return [sheet = std::move(sheet)](Canvas& canvas) { DataPlot(canvas, sheet).draw(); };
}

}  // namespace speedlab
