#include "ui/charts/times_plot.hpp"

#include <qcustomplot.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "ui/charts/axes.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

class TimesPlot {
 public:
  TimesPlot(Canvas& canvas, const TimesChart& chart, TimeAxis axis)
      : canvas_(canvas), panels_(chart.panels), axis_(axis) {}

  void draw(Captions captions) {
    const auto timed_panels = std::ranges::count(panels_, false, &Panel::of_mistake);
    if (axis_ == TimeAxis::logarithmic) {
      if (timed_panels > 0) captions.subtitle += " The axis is logarithmic.";
    } else if (std::ranges::any_of(panels_,
                                   [&](const Panel& one) { return on_axis_of(one).size() > 1; })) {
      if (timed_panels > 2)
        captions.subtitle += " Each panel has its own axis, but your code shares the textbook's.";
    } else if (timed_panels > 1) {
      captions.subtitle += " Each panel has its own axis.";
    }
    const QRectF area = canvas_.frame(captions, [&](double width) { return least_height(width); });

    // Spare height thickens the bars, up to a point; what remains goes between the panels.
    double rows = 0;
    for (const Panel& panel : panels_) rows += static_cast<double>(panel.bars.size());
    const double spare = std::max(0.0, area.height() - least_height(area.width()));
    const double growth = std::min(spare / rows, 2.6 * canvas_.em());
    const double gap = (spare - growth * rows) / static_cast<double>(panels_.size() + 1);
    double top = area.top();
    for (const Panel& panel : panels_) top = draw_panel(panel, area, top + gap, growth);
  }

 private:
  [[nodiscard]] TextStyle heading_style() const { return {1, canvas_.theme().ink, true}; }
  [[nodiscard]] TextStyle label_style() const { return {1, canvas_.theme().ink}; }
  /// A mistake's panel never has an axis.
  [[nodiscard]] double ticks_height(const Panel& panel) const {
    return (panel.of_mistake ? 0.5 : 1.7) * canvas_.em();
  }

  [[nodiscard]] double heading_height(const Panel& panel, double width) const {
    return canvas_.height_of(qt(panel.title), heading_style(), width) + 0.4 * canvas_.em();
  }

  /// Side by side where that fits, and otherwise one above the other.
  [[nodiscard]] double lay_out_faults(const Panel& panel, const QRectF& area, bool drawing) const {
    const double line = 1.4 * canvas_.em();
    const TextStyle faulty{0.88, canvas_.theme().bad, false, true};
    const TextStyle right{0.88, canvas_.theme().good, false, true};
    double top = area.top();
    for (const BugQuote& fault : panel.bugs) {
      const QString first = qt("✗ " + fault.faulty);
      const QString second = qt("✓ " + fault.right);
      const double indent = canvas_.width_of(first, faulty) + 1.5 * canvas_.em();
      const bool fits = indent + canvas_.width_of(second, right) <= area.width();
      if (drawing) canvas_.write({area.left(), top, area.width(), line}, first, faulty);
      if (!fits) top += line;
      const double left = area.left() + (fits ? indent : 0);
      if (drawing) canvas_.write({left, top, area.right() - left, line}, second, right);
      top += line;
    }
    return top - area.top();
  }

  [[nodiscard]] double labels_width(double width) const {
    double widest = 0;
    for (const Panel& panel : panels_) {
      for (const Bar& bar : panel.bars) {
        widest = std::max(widest, canvas_.width_of(qt(bar.label), label_style()));
      }
    }
    return std::min(widest, 0.36 * width) + 0.6 * canvas_.em();
  }

  [[nodiscard]] double row_height(const Bar& bar, double width, double labels) const {
    return std::max(least_row_height(canvas_, bar, width - labels),
                    canvas_.height_of(qt(bar.label), label_style(), labels - 0.6 * canvas_.em()) +
                        0.2 * canvas_.em());
  }

  [[nodiscard]] double least_height(double width) const {
    const double labels = labels_width(width);
    double height = 0;
    for (const Panel& panel : panels_) {
      height += heading_height(panel, width) + lay_out_faults(panel, {0, 0, width, 0}, false) +
                ticks_height(panel);
      for (const Bar& bar : panel.bars) height += row_height(bar, width, labels);
    }
    return height;
  }

  /// The panels whose axis is this one's. The user's code races the textbook's, so their lengths
  /// must compare.
  [[nodiscard]] std::vector<const Panel*> on_axis_of(const Panel& panel) const {
    const auto race = [](const Panel& code, const Panel& textbook) {
      return code.bars.front().result.job.level == code_level &&
             textbook.bars.front().result.job.level == textbook_level &&
             code.bars.front().result.job.input == textbook.bars.front().result.job.input;
    };
    std::vector<const Panel*> sharing;
    for (const Panel& other : panels_) {
      if (&other == &panel || axis_ == TimeAxis::logarithmic || race(panel, other) ||
          race(other, panel))
        sharing.push_back(&other);
    }
    return sharing;
  }

  /// The shortest range that leaves every bar of these panels room for its figures.
  [[nodiscard]] std::optional<QCPRange> range_for(const std::vector<const Panel*>& panels,
                                                  double width) const {
    std::vector<const Bar*> timed;
    for (const Panel* panel : panels) {
      for (const Bar& bar : panel->bars) {
        if (latest_time(bar) > 0) timed.push_back(&bar);
      }
    }
    if (timed.empty()) return std::nullopt;
    QCPRange range;
    if (axis_ == TimeAxis::logarithmic) {
      double earliest = latest_time(*timed.front());
      for (const Bar* bar : timed) earliest = std::min(earliest, earliest_time(*bar));
      range.lower = std::pow(10.0, std::floor(std::log10(std::max(earliest, 0.1) / 1.3)));
    }
    for (const Bar* bar : timed) {
      const double share = std::max(0.1, 1 - figures_width(canvas_, *bar) / width);
      const double end = axis_ == TimeAxis::linear
                             ? latest_time(*bar) / share
                             : range.lower * std::pow(latest_time(*bar) / range.lower, 1 / share);
      range.upper = std::max(range.upper, end);
    }
    return range;
  }

  QCPAxisRect& add_axes(const Panel& panel, const QRectF& area) {
    QCPAxisRect& axes = *canvas_.add_axes(area);
    QCPAxis& rows = *axes.axis(QCPAxis::atLeft);
    rows.setVisible(false);
    rows.setRange(area.top(), area.bottom());
    rows.setRangeReversed(true);

    QCPAxis& times = *axes.axis(QCPAxis::atBottom);
    const int ticks = static_cast<int>(area.width() / (5.5 * canvas_.em()));
    const bool shared = axis_ == TimeAxis::logarithmic;
    const auto range = range_for(on_axis_of(panel), area.width());
    times.setVisible(range && !panel.of_mistake);
    if (range) times.setRange(*range);
    if (range && shared) {
      use_log_ticks(times, ticks, time_tick);
    } else {
      use_linear_ticks(times, ticks, time_tick);
    }
    return axes;
  }

  /// Returns where the next panel may start.
  double draw_panel(const Panel& panel, const QRectF& area, double top, double growth) {
    const double heading = heading_height(panel, area.width());
    canvas_.write({area.left(), top, area.width(), heading}, qt(panel.title), heading_style());
    top += heading;
    top += lay_out_faults(panel, {area.left(), top, area.width(), 0}, true);

    const double labels = labels_width(area.width());
    std::vector<QRectF> rows;
    for (const Bar& bar : panel.bars) {
      rows.emplace_back(area.left() + labels, top, area.width() - labels,
                        row_height(bar, area.width(), labels) + growth);
      top = rows.back().bottom();
    }
    QCPAxisRect& axes = add_axes(panel, rows.front().united(rows.back()));
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const Bar& bar = panel.bars[index];
      const QRectF& row = rows[index];
      canvas_.write({area.left(), row.top(), labels - 0.6 * canvas_.em(), row.height()},
                    qt(bar.label), label_style(), Qt::AlignRight | Qt::AlignVCenter);
      if (!canvas_.reveal_next()) {
        canvas_.write(row.adjusted(0.5 * canvas_.em(), 0, 0, 0), "?",
                      {1, canvas_.theme().faint_ink, true});
        continue;
      }
      draw_row(canvas_, axes, row, bar, axis_);
      canvas_.add_tooltip([area = row.adjusted(-labels, 0, 0, 0)] { return area; },
                          describe_bar(bar));
    }
    return top + ticks_height(panel);
  }

  Canvas& canvas_;
  std::span<const Panel> panels_;
  TimeAxis axis_;
};

}  // namespace

Chart plot_times(TimesChart chart, TimeAxis axis) {
  return [chart = std::move(chart), axis](Canvas& canvas) {
    TimesPlot(canvas, chart, axis).draw(chart.captions);
  };
}

}  // namespace speedlab
