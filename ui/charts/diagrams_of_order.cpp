// Diagrams of who does what, and in which order.
#include <qcustomplot.h>

#include <algorithm>

#include "compute/base/quantities.hpp"
#include "ui/charts/diagrams.hpp"
#include "ui/charts/picture_plot.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

/// Two threads each add 1. A thread's first turn loads the counter, and its second stores the sum.
void draw_turns(const Sketch& sketch, const std::array<int, 4>& turns) {
  constexpr int rows = 5;
  const auto box = [&](int column, int row) {
    return sketch.slot(column, 3, row, rows, column == 1 ? 3.6 : 6);
  };
  sketch.words(box(0, 0), "Thread 1", Tone::faint);
  sketch.words(box(1, 0), "count", Tone::faint);
  sketch.words(box(2, 0), "Thread 2", Tone::faint);
  int count = 0;
  std::array<std::optional<int>, 2> loaded;
  for (int row = 1; row < rows; ++row) {
    const int thread = turns.at(row - 1);
    std::optional<int>& own = loaded.at(thread);
    const QRectF act = box(2 * thread, row);
    const QRectF counter = box(1, row);
    const QPointF at_thread(thread == 0 ? act.right() : act.left(), act.center().y());
    const QPointF at_counter(thread == 0 ? counter.left() : counter.right(), act.center().y());
    if (own) {
      count = *own + 1;
      sketch.cell(act, QString("stores %1 + 1").arg(*own), Tone::plain);
      sketch.arrow(at_thread, at_counter, Tone::plain);
    } else {
      own = count;
      sketch.cell(act, QString("loads %1").arg(count), Tone::plain);
      sketch.arrow(at_counter, at_thread, Tone::plain);
    }
    const Tone outcome = count == 2 ? Tone::good : Tone::bad;
    sketch.cell(counter, QString::number(count), row == rows - 1 ? outcome : Tone::plain);
  }
}

void draw_launch(const Sketch& sketch, bool waits) {
  const double names = 2.8 * sketch.em();
  const auto stretch = [&](int row, double begin, double end) {
    const QRectF line = sketch.slot(0, 1, row, 3, 0);
    const double width = sketch.area().width() - names;
    return QRectF(sketch.area().left() + names + begin * width, line.top(), (end - begin) * width,
                  line.height());
  };
  const auto name = [&](int row, const char* text) {
    const QRectF line = stretch(row, 0, 0);
    sketch.words(line.adjusted(-names, 0, 0, 0), text, Tone::faint,
                 Qt::AlignLeft | Qt::AlignVCenter);
  };
  constexpr double launched = 0.22;
  constexpr double done = 0.8;
  const double stop = waits ? done : launched;
  const Tone outcome = waits ? Tone::good : Tone::bad;
  name(0, "Host");
  sketch.cell(stretch(0, 0, launched), "launch", Tone::plain);
  if (waits) sketch.cell(stretch(0, launched, done), "wait", Tone::plain);
  sketch.cell(stretch(0, stop, stop + 1 - done), "read", outcome);
  name(1, "GPU");
  sketch.cell(stretch(1, launched, done), "kernel", Tone::active);
  name(2, "Clock");
  const QRectF clock = stretch(2, 0, stop);
  sketch.cell(clock, "timed", outcome);
  sketch.line(clock.topRight(), stretch(0, 0, stop).bottomRight(), outcome);
}

/// The picture, tinted by thread, and beside it each thread's lane in the same colour.
void draw_rows_and_lanes(const Sketch& sketch, const Picture& picture, const Result& result,
                         Duration scale) {
  const double em = sketch.em();
  const QRectF& area = sketch.area();
  const double side = std::min(area.height(), 0.45 * area.width());
  draw_picture(sketch.canvas(), picture, result.row_threads, {area.topLeft(), QSizeF(side, side)});
  const Trace& trace = result.trace.value();
  const double lane_height = side / trace.lanes;
  const double left = area.left() + side + 1.8 * em;
  const auto span_box = [&](int lane, Duration begin, Duration end) {
    const double width = area.right() - left;
    return QRectF(left + width * (begin / scale), area.top() + (lane + 0.15) * lane_height,
                  width * ((end - begin) / scale), 0.7 * lane_height);
  };
  for (int lane = 0; lane < trace.lanes; ++lane) {
    const QRectF whole = span_box(lane, {}, trace.length);
    sketch.wash(whole, Tone::faint);
    if (lane_height > 1.2 * em)
      sketch.words({left - 1.8 * em, whole.top(), 1.8 * em, whole.height()},
                   QString("T%1").arg(lane), Tone::plain);
  }
  for (const Span& span : trace.spans) {
    sketch.canvas().paint(
        span_box(span.lane, span.begin, span.end),
        [colour = thread_colour(span.lane)](QCPPainter& painter, const QRectF& box) {
          painter.fillRect(box.toAlignedRect(), colour);
        });
  }
}

/// "Its threads are busy for 3% to 99% of a traced run."
QString on_busy_threads(const Trace& trace) {
  std::vector<double> busy(static_cast<std::size_t>(trace.lanes));
  for (const Span& span : trace.spans) busy.at(span.lane) += (span.end - span.begin) / trace.length;
  const auto [least, most] = std::ranges::minmax(busy);
  const std::string idlest = format_percent(std::min(least, 1.0));
  const std::string busiest = format_percent(std::min(most, 1.0));
  return qt("Rows have their thread's colour. In a traced run, the threads are busy " +
            (idlest == busiest ? idlest : idlest + " to " + busiest) + " of the time.");
}

}  // namespace

DiagramPanes race_diagram() {
  return {7.6,
          {{"A race: 1 + 1 makes 1", "",
            [](const Sketch& sketch) { draw_turns(sketch, {0, 1, 0, 1}); }},
           {"An atomic: no one comes between", "",
            [](const Sketch& sketch) { draw_turns(sketch, {0, 0, 1, 1}); }}},
          true};
}

DiagramPanes wait_diagram() {
  return {5.5,
          {{"Without a wait",
            "The host reads while the kernel still counts. This is the order, and is not to scale.",
            [](const Sketch& sketch) { draw_launch(sketch, false); }},
           {"With the wait", "The host reads, and stops the clock, once the kernel has ended.",
            [](const Sketch& sketch) { draw_launch(sketch, true); }}},
          true};
}

DiagramPanes rows_diagram(const LessonPicture& picture) {
  constexpr std::size_t most_panes = 2;
  DiagramPanes diagram{8, {}, true};
  if (picture.pictures.empty() || picture.pictures.back().pixels.empty()) return diagram;
  std::vector<const Bar*> traced;
  Duration scale{};
  for (const Bar& bar : picture.bars) {
    const std::optional<Trace>& trace = bar.result.trace;
    if (!trace || trace->lanes < 1 || trace->length <= Duration{} ||
        bar.result.row_threads.empty() || traced.size() == most_panes)
      continue;
    traced.push_back(&bar);
    scale = std::max(scale, trace->length);
  }
  for (const Bar* bar : traced) {
    diagram.panes.push_back(
        {qt(bar->label), on_busy_threads(bar->result.trace.value()),
         [drawn = picture.pictures.back(), result = bar->result, scale](const Sketch& sketch) {
           draw_rows_and_lanes(sketch, drawn, result, scale);
         }});
  }
  return diagram;
}

}  // namespace speedlab
