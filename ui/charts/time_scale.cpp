#include "ui/charts/time_scale.hpp"

#include <qcustomplot.h>

#include <algorithm>
#include <cmath>

#include "ui/charts/axes.hpp"

namespace speedlab {

TimeRange time_range(const Canvas& canvas, const std::vector<Panel>& panels, TimeAxis axis,
                     double width) {
  std::vector<const Bar*> timed;
  for (const Panel& panel : panels) {
    for (const Bar& bar : panel.bars) {
      if (latest_time(bar) > 0) timed.push_back(&bar);
    }
  }
  TimeRange range;
  if (axis == TimeAxis::logarithmic && !timed.empty()) {
    double earliest = latest_time(*timed.front());
    for (const Bar* bar : timed) earliest = std::min(earliest, earliest_time(*bar));
    range.lower = std::pow(10.0, std::floor(std::log10(std::max(earliest, 0.1) / 1.3)));
  }
  for (const Bar* bar : timed) {
    const double share = std::max(0.1, 1 - figures_width(canvas, *bar) / width);
    const double end = axis == TimeAxis::linear
                           ? latest_time(*bar) / share
                           : range.lower * std::pow(latest_time(*bar) / range.lower, 1 / share);
    range.upper = std::max(range.upper, end);
  }
  return range;
}

QCPAxisRect& add_time_axes(Canvas& canvas, const QRectF& area, TimeRange range, bool has_ticks) {
  QCPAxisRect& axes = *canvas.add_axes(area);
  QCPAxis& rows = *axes.axis(QCPAxis::atLeft);
  rows.setVisible(false);
  rows.setRange(area.top(), area.bottom());
  rows.setRangeReversed(true);

  QCPAxis& times = *axes.axis(QCPAxis::atBottom);
  const int ticks = static_cast<int>(area.width() / (5.5 * canvas.em()));
  times.setVisible(range.upper > 0);
  times.setTickLabels(has_ticks);
  if (range.upper > 0) times.setRange(range.lower, range.upper);
  if (range.lower > 0) {
    use_log_ticks(times, ticks, time_tick);
  } else {
    use_linear_ticks(times, ticks, time_tick);
  }
  return axes;
}

Panel slivers_of(const std::vector<Panel>& panels) {
  constexpr double sliver_share = 0.025;
  constexpr std::size_t most_rows = 28;
  double longest = 0;
  std::size_t rows = 0;
  for (const Panel& panel : panels) {
    rows += panel.bars.size();
    for (const Bar& bar : panel.bars) longest = std::max(longest, latest_time(bar));
  }
  Panel slivers;
  for (const Panel& panel : panels) {
    for (const Bar& bar : panel.bars) {
      if (latest_time(bar) == 0 || latest_time(bar) > sliver_share * longest) continue;
      slivers.bars.emplace_back(bar).label.insert(0, panels.size() > 1 ? panel.tag : "");
    }
  }
  return slivers.bars.size() > 1 && rows + slivers.bars.size() <= most_rows ? slivers : Panel{};
}

Index round_magnification(double room) {
  const auto power =
      static_cast<Index>(std::pow(10.0, std::floor(std::log10(std::clamp(room, 1.0, 1e15)))));
  for (const Index step : {5, 2}) {
    if (static_cast<double>(step * power) <= room) return step * power;
  }
  return power;
}

}  // namespace speedlab
