#include "ui/charts/timeline_plot.hpp"

#include <qcustomplot.h>

#include <algorithm>
#include <cmath>

#include "compute/base/quantities.hpp"
#include "ui/charts/axes.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

/// Fills every span in one pass, so that 2,000 of them zoom smoothly.
class SpanItem final : public QCPAbstractItem {
 public:
  struct Block {
    int lane;
    QCPRange time;
    QColor colour;
  };

  explicit SpanItem(QCPAxisRect& axes) : QCPAbstractItem(axes.parentPlot()), axes_(axes) {
    setClipAxisRect(&axes);
    setAntialiased(false);
  }

  double selectTest(const QPointF& /*position*/, bool /*only_selectable*/,
                    QVariant* /*details*/) const override {
    return -1;
  }

  [[nodiscard]] QRectF area_of(const Block& block) const {
    const QCPAxis& lanes = *axes_.axis(QCPAxis::atLeft);
    const double top = lanes.coordToPixel(block.lane + 0.1);
    // However short, a span stays visible.
    return {x(block.time.lower), top, std::max(1.0, width_of(block)),
            std::max(1.0, lanes.coordToPixel(block.lane + 0.9) - top)};
  }

  std::vector<Block> blocks;

 protected:
  void draw(QCPPainter* painter) override {
    // Spans that are widened to a pixel would fill an idle lane. So where there are hundreds, a
    // pixel gets as much ink as its spans cover together.
    const double least_ink = 100.0 / static_cast<double>(blocks.size());
    for (auto block = blocks.begin(); block != blocks.end();) {
      const Block& first = *block++;
      double ink = width_of(first);
      const auto shares_its_pixel = [&](const Block& next) {
        return next.lane == first.lane && width_of(first) < 1 && width_of(next) < 1 &&
               std::round(x(next.time.lower)) == std::round(x(first.time.lower));
      };
      while (block != blocks.end() && shares_its_pixel(*block)) ink += width_of(*block++);
      QColor colour = first.colour;
      colour.setAlphaF(static_cast<float>(std::min(1.0, std::max(least_ink, ink))));
      painter->fillRect(area_of(first), colour);
    }
  }

 private:
  [[nodiscard]] double x(double time) const {
    return std::clamp(axes_.axis(QCPAxis::atBottom)->coordToPixel(time), -1e5, 1e5);
  }

  [[nodiscard]] double width_of(const Block& block) const {
    return x(block.time.upper) - x(block.time.lower);
  }

  QCPAxisRect& axes_;
};

void draw_spans(Canvas& canvas, const TimelineChart& chart, const QRectF& area, bool revealed,
                bool has_ticks = true) {
  const Trace& trace = chart.trace;
  QCPAxisRect& axes = *canvas.add_axes(area);
  canvas.allow_zoom(axes, Qt::Horizontal);
  QCPAxis& lanes = *axes.axis(QCPAxis::atLeft);
  lanes.setVisible(false);
  lanes.setRange(0, trace.lanes);
  lanes.setRangeReversed(true);
  QCPAxis& time = *axes.axis(QCPAxis::atBottom);
  time.setRange(0, chart.scale.count());
  use_linear_ticks(time, static_cast<int>(area.width() / (5.5 * canvas.em())), time_tick);
  time.setTickLabels(has_ticks);

  auto* item = new SpanItem(axes);
  const QColor colour = canvas.theme().of(chart.backend);
  for (int lane = 0; lane < trace.lanes; ++lane)
    item->blocks.push_back(
        {lane, {0, (revealed ? trace.length : chart.scale).count()}, canvas.theme().rule});
  if (!revealed) return;
  for (const Span& span : trace.spans) {
    item->blocks.push_back({span.lane,
                            {span.begin.count(), span.end.count()},
                            span.work == Work::kernel ? colour.darker(190) : colour});
    canvas.add_tooltip(
        [item, block = item->blocks.back()] { return item->area_of(block).adjusted(-2, 0, 2, 0); },
        {chart.lanes.at(static_cast<std::size_t>(span.lane)).name,
         format_duration(span.end - span.begin) + ", from " + format_duration(span.begin)});
  }
}

void draw_timeline(Canvas& canvas, const TimelineChart& chart) {
  const auto lanes = static_cast<double>(chart.lanes.size());
  const QRectF room = canvas.frame(chart.captions, [&](double /*width*/) {
    return (1.4 * std::min(lanes, 16.0) + 3) * canvas.em();
  });
  const double em = canvas.em();
  const TextStyle style{1, canvas.theme().ink};
  const TextStyle faint{0.88, canvas.theme().faint_ink};
  const double names = canvas.width_of(qt(chart.lanes.back().name), style) + 1.2 * em;
  const double shares = canvas.width_of("100% busy", faint) + 0.8 * em;
  const double lane_height = std::min((room.height() - 3 * em) / lanes, 4.5 * em);
  const double top = room.center().y() - 0.6 * em - lanes * lane_height / 2;
  const QRectF area(room.left() + names, top, room.width() - names - shares, lanes * lane_height);
  const bool revealed = canvas.reveal_next();
  draw_spans(canvas, chart, area, revealed);

  const auto named_every = static_cast<std::size_t>(std::ceil(1.3 * em / lane_height));
  for (std::size_t lane = 0; lane < chart.lanes.size(); lane += named_every) {
    const double y = top + (static_cast<double>(lane) + 0.5) * lane_height - 0.65 * em;
    canvas.write({room.left(), y, names - 0.6 * em, 1.3 * em}, qt(chart.lanes[lane].name), style,
                 Qt::AlignRight | Qt::AlignVCenter);
    canvas.write({area.right(), y, shares, 1.3 * em},
                 revealed ? qt(format_percent(chart.lanes[lane].busy) + " busy") : "?", faint,
                 Qt::AlignRight | Qt::AlignVCenter);
  }
}

void draw_stacked(Canvas& canvas, const Captions& captions,
                  const std::vector<TimelineChart>& charts) {
  constexpr double ticks_ems = 1.3;  // Only the last has them, since all share one scale.
  const auto count = static_cast<double>(charts.size());
  const QRectF room = canvas.frame(
      captions, [&](double /*width*/) { return (5 * count + ticks_ems) * canvas.em(); });
  const double em = canvas.em();
  QRectF cell(room.left(), room.top(), room.width() - 1.5 * em,
              (room.height() - ticks_ems * em) / count);
  for (const TimelineChart& chart : charts) {
    const bool revealed = canvas.reveal_next();
    canvas.write({cell.left(), cell.top(), cell.width(), 1.5 * em},
                 revealed ? qt(chart.heading) : qt(chart.heading).section(':', 0, 0) + ": ?",
                 {1, canvas.theme().ink, true});
    draw_spans(canvas, chart, cell.adjusted(0.5 * em, 1.6 * em, 0, -0.3 * em), revealed,
               &chart == &charts.back());
    cell.translate(0, cell.height());
  }
}

}  // namespace

Chart plot_timelines(Captions captions, std::vector<TimelineChart> charts) {
  return [captions = std::move(captions), charts = std::move(charts)](Canvas& canvas) {
    draw_stacked(canvas, captions, charts);
  };
}

Chart plot_timeline(TimelineChart chart) {
  return [chart = std::move(chart)](Canvas& canvas) { draw_timeline(canvas, chart); };
}

}  // namespace speedlab
