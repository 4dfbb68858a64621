#include "ui/charts/lesson_plot.hpp"

#include <qcustomplot.h>

#include <algorithm>

#include "ui/charts/diagrams.hpp"
#include "ui/charts/time_scale.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

DiagramPanes panes_of(const LessonPicture& picture) {
  if (!picture.diagram) return {};
  switch (*picture.diagram) {
    case Diagram::rows:
      return rows_diagram(picture);
    case Diagram::race:
      return race_diagram();
    case Diagram::reduction:
      return reduction_diagram();
    case Diagram::wait:
      return wait_diagram();
    case Diagram::banks:
      return banks_diagram();
    case Diagram::tiles:
      return tiles_diagram();
    case Diagram::bins:
      return bins_diagram();
    case Diagram::tree:
      return tree_diagram();
    case Diagram::scans:
      return scans_diagram();
    case Diagram::halo:
      return halo_diagram(picture);
  }
  return {};
}

class LessonPlot {
 public:
  LessonPlot(Canvas& canvas, const LessonPicture& picture, TimeAxis axis)
      : canvas_(canvas), picture_(picture), diagram_(panes_of(picture)), axis_(axis) {}

  void draw() {
    // The diagrams' cells hold their words down to this width.
    constexpr double least_ems_across = 42;
    const QRectF area = canvas_.frame(
        picture_.captions, [&](double width) { return least_height(width); },
        [&] { return diagram_.panes.empty() ? 0 : least_ems_across * canvas_.em(); });
    // Spare height goes to the drawings and the bars, up to a point, and then between them.
    const double em = canvas_.em();
    const double spare = std::max(0.0, area.height() - least_height(area.width()));
    const double taller =
        diagram_.panes.empty() ? 0 : std::min(0.55 * spare, 0.6 * diagram_.least_ems * em);
    const auto bars = static_cast<double>(picture_.bars.size());
    const double thicker = std::min((spare - taller) / (bars + 1), 1.2 * em);
    const double gap = (spare - taller - bars * thicker) / 3;

    const QRectF upper(area.left(), area.top() + gap, area.width(),
                       diagram_height(area.width()) + taller);
    draw_diagram(upper);
    const double bottom = draw_bars({area.left(), upper.bottom() + gap, area.width(), 0}, thicker);
    if (shows_all()) draw_bugs({area.left(), bottom, area.width(), 0}, true);
  }

 private:
  static constexpr double pane_gap = 1.6;  // In ems.

  [[nodiscard]] bool shows_all() const {
    return canvas_.reveals_all_of(static_cast<int>(picture_.bars.size()));
  }
  [[nodiscard]] TextStyle title_style() const { return {1, canvas_.theme().ink, true}; }
  [[nodiscard]] TextStyle caption_style() const { return {0.88, canvas_.theme().ink}; }

  [[nodiscard]] double pane_width(double width) const {
    const double gap = pane_gap * canvas_.em();
    return (width + gap) / static_cast<double>(diagram_.panes.size()) - gap;
  }

  /// The tallest of the panes' titles, or of their captions.
  [[nodiscard]] double words_height(QString DiagramPane::* words, const TextStyle& style,
                                    double width) const {
    double height = 0;
    for (const DiagramPane& pane : diagram_.panes)
      height = std::max(height, canvas_.height_of(pane.*words, style, pane_width(width)));
    return height + 0.4 * canvas_.em();
  }

  [[nodiscard]] double diagram_height(double width) const {
    if (diagram_.panes.empty()) return 0;
    return words_height(&DiagramPane::title, title_style(), width) +
           words_height(&DiagramPane::caption, caption_style(), width) +
           (diagram_.least_ems + 0.5) * canvas_.em();
  }

  [[nodiscard]] double labels_width(double width) const {
    double widest = 0;
    for (std::size_t index = 0; index < picture_.bars.size(); ++index) {
      widest = std::max({widest, canvas_.width_of(qt(picture_.bars[index].label), {}),
                         canvas_.width_of(qt(picture_.labels_to_guess[index]), {})});
    }
    return std::min(widest, 0.36 * width) + 0.6 * canvas_.em();
  }

  [[nodiscard]] double row_height(const Bar& bar, double width) const {
    const double labels = labels_width(width);
    return std::max(least_row_height(canvas_, bar, width - labels),
                    canvas_.height_of(qt(bar.label), {}, labels - 0.6 * canvas_.em()));
  }

  [[nodiscard]] double ticks_height() const {
    const bool has_time =
        std::ranges::any_of(picture_.bars, [](const Bar& bar) { return latest_time(bar) > 0; });
    return has_time ? 1.6 * canvas_.em() : 0;
  }

  [[nodiscard]] double least_height(double width) const {
    double height = diagram_height(width) + ticks_height() + draw_bugs({0, 0, width, 0}, false);
    for (const Bar& bar : picture_.bars) height += row_height(bar, width);
    return height;
  }

  // NOLINTNEXTLINE(modernize-use-nodiscard): only a call that measures needs the height.
  double draw_bugs(const QRectF& area, bool drawing) const {
    return lay_out_bugs(canvas_, picture_.bugs, area, drawing);
  }

  void draw_diagram(const QRectF& area) {
    if (diagram_.panes.empty()) return;
    const double em = canvas_.em();
    if (diagram_.gives_answer && !shows_all()) {
      canvas_.write(area, "?", {4, canvas_.theme().faint_ink, true}, Qt::AlignCenter);
      return;
    }
    const double title = words_height(&DiagramPane::title, title_style(), area.width());
    const double caption = words_height(&DiagramPane::caption, caption_style(), area.width());
    QRectF cell(area.topLeft(), QSizeF(pane_width(area.width()), area.height() - 0.5 * em));
    for (const DiagramPane& pane : diagram_.panes) {
      constexpr Qt::Alignment top_centre = Qt::AlignHCenter | Qt::AlignTop;
      canvas_.write(cell, pane.title, title_style(), top_centre);
      pane.draw(Sketch(canvas_, cell.adjusted(0, title, 0, -caption)));
      canvas_.write(cell.adjusted(0, cell.height() - caption + 0.4 * em, 0, 0), pane.caption,
                    caption_style(), top_centre);
      cell.translate(cell.width() + pane_gap * em, 0);
    }
  }

  /// Returns where they end.
  double draw_bars(const QRectF& area, double thicker) {
    if (picture_.bars.empty()) return area.top();
    const double em = canvas_.em();
    const double labels = labels_width(area.width());
    std::vector<QRectF> rows;
    rows.reserve(picture_.bars.size());
    for (const Bar& bar : picture_.bars) {
      rows.emplace_back(area.left() + labels, rows.empty() ? area.top() : rows.back().bottom(),
                        area.width() - labels, row_height(bar, area.width()) + thicker);
    }
    const TimeRange range =
        time_range(canvas_, {{"", picture_.bars}}, axis_, area.width() - labels);
    QCPAxisRect& axes = add_time_axes(canvas_, rows.front().united(rows.back()), range, true);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const Bar& bar = picture_.bars[index];
      const QRectF& row = rows[index];
      canvas_.write({area.left(), row.top(), labels - 0.6 * em, row.height()},
                    qt(shows_all() ? bar.label : picture_.labels_to_guess[index]),
                    {1, canvas_.theme().ink}, Qt::AlignRight | Qt::AlignVCenter);
      if (!canvas_.reveal_next()) {
        canvas_.write(row.adjusted(0.5 * em, 0, 0, 0), "?", {1, canvas_.theme().faint_ink, true});
        continue;
      }
      draw_row(canvas_, axes, row, thicker, bar, axis_);
      canvas_.add_tooltip([whole = row.adjusted(-labels, 0, 0, 0)] { return whole; },
                          describe_bar(bar));
    }
    return rows.back().bottom() + ticks_height();
  }

  Canvas& canvas_;
  const LessonPicture& picture_;
  DiagramPanes diagram_;
  TimeAxis axis_;
};

}  // namespace

Chart plot_lesson(LessonPicture picture, TimeAxis axis) {
  return [picture = std::move(picture), axis](Canvas& canvas) {
    LessonPlot(canvas, picture, axis).draw();
  };
}

}  // namespace speedlab
