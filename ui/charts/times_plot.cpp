#include "ui/charts/times_plot.hpp"

#include <qcustomplot.h>

#include <algorithm>
#include <set>

#include "compute/base/quantities.hpp"
#include "ui/charts/time_scale.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

class TimesPlot {
 public:
  TimesPlot(Canvas& canvas, const TimesChart& chart, TimeAxis axis)
      : canvas_(canvas),
        panels_(chart.panels),
        slivers_(axis == TimeAxis::linear ? slivers_of(panels_) : Panel{}),
        axis_(axis) {
    for (const Panel& panel : panels_) {
      bar_count_ += static_cast<int>(panel.bars.size());
      if (std::ranges::any_of(panel.bars, [](const Bar& bar) { return latest_time(bar) > 0; }))
        ticked_ = &panel;
    }
  }

  void draw(Captions captions) {
    explain_marks(captions);
    area_ = canvas_.frame(captions, [&](double width) { return least_height(width); });
    labels_ = labels_width(area_.width());

    // Spare height thickens the bars, up to a point; what remains goes between the panels.
    const double rows = bar_count_ + static_cast<double>(slivers_.bars.size());
    const double spare = std::max(0.0, area_.height() - least_height(area_.width()));
    growth_ = std::min(spare / rows, 2.6 * canvas_.em());
    const double gap = (spare - growth_ * rows) / static_cast<double>(panels_.size() + 1);
    const TimeRange range = time_range(canvas_, panels_, axis_, area_.width() - labels_);
    double top = area_.top();
    for (const Panel& panel : panels_) top = draw_panel(panel, range, top + gap);
    if (!slivers_.bars.empty() && shows_all()) draw_magnified(range, top);
  }

 private:
  [[nodiscard]] bool shows_all() const { return canvas_.reveals_all_of(bar_count_); }
  [[nodiscard]] TextStyle heading_style() const { return {1, canvas_.theme().ink, true}; }
  /// A label that wraps keeps "block 256" on one line.
  static QString label_of(const Bar& bar) {
    return qt(bar.label).replace(", block ", ", block\u00A0");
  }
  [[nodiscard]] TextStyle label_style() const { return {1, canvas_.theme().ink}; }
  [[nodiscard]] double ticks_height(const Panel& panel) const {
    return (&panel == ticked_ ? 1.7 : 0.3) * canvas_.em();
  }

  /// Only those that can be seen.
  void explain_marks(Captions& captions) const {
    double longest = 0;
    double longest_kernel = 0;
    std::set<Backend> copying;
    bool any_passed = false;
    bool any_whisker = false;
    bool any_ranks = false;
    for (const Panel& panel : panels_) {
      for (const Bar& bar : panel.bars) {
        longest = std::max(longest, latest_time(bar));
        if (!bar.result.measurement()) continue;
        longest_kernel = std::max(
            longest_kernel, bar.result.measurement()->kernel_time.value_or(Duration{}).count());
        if (bar.result.measurement()->kernel_time) copying.insert(bar.result.job.backend);
        any_passed = true;
        any_ranks = any_ranks || bar.result.measurement()->communication_time;
        any_whisker = any_whisker || has_whisker(bar);
      }
    }
    const bool is_linear = axis_ == TimeAxis::linear;
    if (longest > 0 && !is_linear) captions.subtitle += " The axis is logarithmic.";
    if (longest_kernel > 0) {
      captions.footer += copying.size() == 1
                             ? " · " + std::string(title_of(*copying.begin())) + " includes copies"
                             : " · CUDA and OpenCL include copies";
      const bool is_magnified = std::ranges::any_of(slivers_.bars, [](const Bar& bar) {
        return bar.result.measurement() &&
               bar.result.measurement()->kernel_time > bar.result.measurement()->time.median / 10;
      });
      if (!is_linear || is_magnified || longest_kernel > 0.01 * longest)
        captions.footer += "; dark is the kernel";
    }
    if (any_ranks && is_linear) captions.footer += std::string(" · ") + on_mpi_bars;
    if (any_whisker) captions.footer += " · whiskers: the middle half of the runs";
    if (any_passed) captions.footer += " · ✓ answer checked";
  }

  [[nodiscard]] double heading_height(const Panel& panel, double width) const {
    return canvas_.height_of(qt(panel.title), heading_style(), width) + 0.3 * canvas_.em();
  }

  [[nodiscard]] double labels_width(double width) const {
    double widest = 0;
    const auto widen = [&](const Panel& panel) {
      for (const Bar& bar : panel.bars)
        widest = std::max(widest, canvas_.width_of(label_of(bar), label_style()));
    };
    std::ranges::for_each(panels_, widen);
    widen(slivers_);
    return std::min(widest, 0.36 * width) + 0.6 * canvas_.em();
  }

  [[nodiscard]] double row_height(const Bar& bar, double width, double labels) const {
    return std::max(least_row_height(canvas_, bar, width - labels),
                    canvas_.height_of(label_of(bar), label_style(), labels - 0.6 * canvas_.em()) +
                        0.2 * canvas_.em());
  }

  [[nodiscard]] double least_height(double width) const {
    const double labels = labels_width(width);
    double height = slivers_.bars.empty() ? 0 : (wedge_ems + 3.4) * canvas_.em();
    for (const Bar& bar : slivers_.bars) height += row_height(bar, width, labels);
    for (const Panel& panel : panels_) {
      height += heading_height(panel, width) +
                lay_out_bugs(canvas_, panel.bugs, {0, 0, width, 0}, false) + ticks_height(panel);
      for (const Bar& bar : panel.bars) height += row_height(bar, width, labels);
    }
    return height;
  }

  /// Returns where the rows end.
  double draw_rows(const Panel& panel, TimeRange range, double top) {
    const bool is_repeat = &panel == &slivers_;
    std::vector<QRectF> rows;
    for (const Bar& bar : panel.bars) {
      rows.emplace_back(area_.left() + labels_, top, area_.width() - labels_,
                        row_height(bar, area_.width(), labels_) + growth_);
      top = rows.back().bottom();
    }
    QCPAxisRect& axes =
        add_time_axes(canvas_, rows.front().united(rows.back()),
                      panel.of_mistake ? TimeRange{} : range, is_repeat || &panel == ticked_);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const Bar& bar = panel.bars[index];
      const QRectF& row = rows[index];
      canvas_.write({area_.left(), row.top(), labels_ - 0.6 * canvas_.em(), row.height()},
                    label_of(bar), label_style(), Qt::AlignRight | Qt::AlignVCenter);
      if (!is_repeat && !canvas_.reveal_next()) {
        canvas_.write(row.adjusted(0.5 * canvas_.em(), 0, 0, 0), "?",
                      {1, canvas_.theme().faint_ink, true});
        continue;
      }
      draw_row(canvas_, axes, row, growth_, bar, axis_);
      canvas_.add_tooltip([area = row.adjusted(-labels_, 0, 0, 0)] { return area; },
                          describe_bar(bar));
    }
    return top;
  }

  /// Returns where the next panel may start. A mistake is named only once the class has guessed.
  double draw_panel(const Panel& panel, TimeRange range, double top) {
    const double heading = heading_height(panel, area_.width());
    const QString title =
        panel.of_mistake && !shows_all() ? qt(panel.title_to_guess) : qt(panel.title);
    canvas_.write({area_.left(), top, area_.width(), heading}, title, heading_style());
    top += heading;
    top += lay_out_bugs(canvas_, panel.bugs, {area_.left(), top, area_.width(), 0}, shows_all());
    return draw_rows(panel, range, top) + ticks_height(panel);
  }

  /// A wedge opens from the start of the axis above to the whole width of this one.
  void draw_magnified(TimeRange whole, double top) {
    const double em = canvas_.em();
    const double left = area_.left() + labels_;
    const double width = area_.width() - labels_;
    const Index times =
        round_magnification(whole.upper / time_range(canvas_, {slivers_}, axis_, width).upper);
    const double share = 1 / static_cast<double>(times);
    const double opened = top + wedge_ems * em;
    canvas_.write({left + 0.4 * em, opened + 0.1 * em, width - em, 1.4 * em},
                  qt("The shortest bars, magnified " + group_digits(times) + "×"), heading_style());
    const double bottom = draw_rows(slivers_, {0, share * whole.upper}, opened + 1.6 * em);
    const QPolygonF wedge{{left, top - 0.2 * em},
                          {left + std::max(2.0, share * width), top - 0.2 * em},
                          {left + width, opened},
                          {left, opened}};
    canvas_.paint({left, opened, width, bottom - opened},
                  [wedge, theme = canvas_.theme(), line = std::max(1.0, em / 14)](
                      QCPPainter& painter, const QRectF& box) {
                    painter.setPen(QPen(theme.faint_ink, line));
                    painter.setBrush(theme.rule);
                    painter.drawPolygon(wedge);
                    painter.setBrush(Qt::NoBrush);
                    painter.drawRect(box);
                  });
  }

  static constexpr double wedge_ems = 1.1;

  Canvas& canvas_;
  const std::vector<Panel>& panels_;
  Panel slivers_;
  TimeAxis axis_;
  const Panel* ticked_ = nullptr;  ///< The last that has a time carries the axis's labels.
  int bar_count_ = 0;
  QRectF area_;
  double labels_ = 0;
  double growth_ = 0;
};

}  // namespace

Chart plot_times(TimesChart chart, TimeAxis axis) {
  return [chart = std::move(chart), axis](Canvas& canvas) {
    TimesPlot(canvas, chart, axis).draw(chart.captions);
  };
}

}  // namespace speedlab
