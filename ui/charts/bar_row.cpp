#include "ui/charts/bar_row.hpp"

#include <qcustomplot.h>

#include <algorithm>

#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

constexpr double figure_gap = 0.6;  // In ems.
constexpr double usual_row = 1.55;
constexpr double line_height = 1.3;  // In ems, where a bar has two lines beside it.

struct Figure {
  QString text;
  TextStyle style;
};

std::vector<Figure> figures_of(const Theme& theme, const Bar& bar) {
  const Result& result = bar.result;
  const TextStyle value{1.05, theme.ink, true};
  const TextStyle remark{0.88, theme.faint_ink};
  if (result.overrun()) {
    const Figure stopped{qt("stopped at " + format_duration(result.overrun()->elapsed)), value};
    if (!result.overrun()->is_projected()) return {stopped};
    return {stopped, {qt("projected: " + format_estimate(result.overrun()->projected)), remark}};
  }
  if (!result.measurement()) return {};
  const Measurement& measurement = *result.measurement();
  std::vector<Figure> figures{{qt(format_duration(measurement.time.median)), value}};
  if (bar.speedup) figures.push_back({qt(bar.speedup->text()), {1.05, theme.ink}});
  if (measurement.kernel_time) {
    figures.push_back({qt("kernel " + format_duration(*measurement.kernel_time)), remark});
  }
  if (const auto calls = measurement.communication_time)
    figures.push_back({qt("in MPI " + format_duration(*calls)), remark});
  if (measurement.samples.size() == 1) figures.push_back({"1 run", remark});
  figures.push_back({"✓", {1.05, theme.good, true}});
  return figures;
}

/// It has a line of its own under the figures, which would otherwise leave the bars little room.
Figure caveat_of(const Theme& theme, const Bar& bar) {
  return {qt(unchecked_label(bar.result)), {0.88, theme.bad}};
}

/// The least height of a row with a bar.
double row_ems(const Bar& bar) {
  return bar.result.unchecked.empty() ? usual_row : 2 * line_height;
}

/// What stands in place of a bar.
Figure message_of(const Canvas& canvas, const Bar& bar) {
  const Theme& theme = canvas.theme();
  const Result& result = bar.result;
  const bool is_earlier = result.job.attempt > 0;
  const int longest = is_earlier ? 90 : 300;  // The table and the tooltip have the rest.
  QString message = qt(result.message).simplified();
  if (message.size() > longest) {
    message =
        message.left(std::max<qsizetype>(message.lastIndexOf(' ', longest), longest - 30)) + "…";
  }
  const QString unchecked = qt(unchecked_label(result));
  if (!message.contains(unchecked, Qt::CaseInsensitive)) message += " It was " + unchecked + ".";
  if (is_earlier) return {"✗ " + message, {0.88, theme.faint_ink}};
  if (result.status() == Status::pending) return {"…", {0.88, theme.faint_ink}};
  if (result.status() == Status::wrong || result.status() == Status::failed) {
    return {"✗ " + qt(status_label(result)) + ". " + message,
            {1, theme.bad, result.status() == Status::wrong}};
  }
  if (result.status() == Status::checked) return {"✓ Checked. " + message, {1, theme.good}};
  if (result.status() == Status::lucky) return {"Lucky. " + message, {1, theme.ink}};
  return {(result.status() == Status::unavailable ? "Did not run. " : "") + message,
          {0.88, theme.faint_ink}};
}

class RowPainter {
 public:
  RowPainter(Canvas& canvas, QCPAxisRect& axes, const QRectF& row, double spare, const Bar& bar)
      : canvas_(canvas),
        rows_(axes.axis(QCPAxis::atLeft)),
        times_(axes.axis(QCPAxis::atBottom)),
        middle_(row.center().y()),
        thickness_(0.78 * (usual_row * canvas.em() + spare)),
        colour_(canvas.theme().of(bar.result.job.backend)),
        line_(std::max(1.0, canvas.em() / 12)),
        shows_whisker_(has_whisker(bar)) {
    if (bar.of_other_run) colour_.setAlphaF(0.4F);
  }

  void bars(const Result& result) {
    if (result.overrun()) {
      if (result.overrun()->is_projected())
        bar(result.overrun()->projected, Qt::NoBrush, QPen(colour_, line_, Qt::DashLine));
      bar(result.overrun()->elapsed, hatching(), QPen(colour_, line_));
    } else if (result.measurement()) {
      const Duration median = result.measurement()->time.median;
      const std::optional<Duration> calls = result.measurement()->communication_time;
      bar(median, calls ? pale() : colour_, QPen(colour_, 1));
      if (calls) bar(median - *calls, colour_, Qt::NoPen);
      if (const auto kernel = result.measurement()->kernel_time) {
        bar(*kernel, colour_.darker(190), Qt::NoPen, 0.55);
      }
      whisker(result.measurement()->time, *dot(result.measurement()->time.median, {}));
    }
  }

  void dots(const Result& result) {
    const double size = 0.95 * canvas_.em();
    const QPen outline(colour_, line_);
    if (result.overrun()) {
      dot(result.overrun()->elapsed, {QCPScatterStyle::ssCrossCircle, outline, Qt::NoBrush, size});
      if (result.overrun()->is_projected())
        dot(result.overrun()->projected, {QCPScatterStyle::ssCircle, outline, Qt::NoBrush, size});
    } else if (result.measurement()) {
      whisker(result.measurement()->time,
              *dot(result.measurement()->time.median,
                   {QCPScatterStyle::ssCircle, outline, colour_, size}));
      if (const auto kernel = result.measurement()->kernel_time) {
        dot(*kernel, {QCPScatterStyle::ssDiamond, outline, colour_.darker(190), 0.8 * size});
      }
    }
  }

 private:
  [[nodiscard]] QColor pale() const {
    return canvas_.theme().tint(colour_, 0.3F * colour_.alphaF());
  }

  void bar(Duration time, const QBrush& brush, const QPen& pen, double share = 1) {
    auto* bars = new QCPBars(rows_, times_);
    bars->setWidth(thickness_ * share);
    bars->setBrush(brush);
    bars->setPen(pen);
    bars->setAntialiased(false);
    bars->addData(middle_, time.count());
  }

  QCPGraph* dot(Duration time, const QCPScatterStyle& style) {
    auto* graph = new QCPGraph(rows_, times_);
    graph->setLineStyle(QCPGraph::lsNone);
    graph->setScatterStyle(style);
    graph->addData(middle_, time.count());
    return graph;
  }

  void whisker(const Statistics& time, QCPGraph& at) {
    if (!shows_whisker_) return;
    auto* whisker = new QCPErrorBars(rows_, times_);
    whisker->setDataPlottable(&at);
    whisker->setPen(QPen(canvas_.theme().ink, line_));
    whisker->setSymbolGap(0);
    whisker->setWhiskerWidth(0.6 * canvas_.em());
    whisker->addData((time.median - time.lower_quartile).count(),
                     (time.upper_quartile - time.median).count());
  }

  /// Qt's own hatching has a fixed pitch, which a large picture turns into a plain tint.
  [[nodiscard]] QBrush hatching() const {
    QLinearGradient stripes(0, 0, 0.4 * canvas_.em(), 0.4 * canvas_.em());
    const QColor paper = canvas_.theme().paper;
    stripes.setStops({{0, colour_}, {0.4, colour_}, {0.5, paper}, {0.9, paper}, {1, colour_}});
    stripes.setSpread(QGradient::RepeatSpread);
    return stripes;
  }

  Canvas& canvas_;
  QCPAxis* rows_;
  QCPAxis* times_;
  double middle_;
  double thickness_;
  QColor colour_;
  double line_;
  bool shows_whisker_;
};

}  // namespace

bool has_whisker(const Bar& bar) {
  constexpr double least_spread = 0.03;
  return bar.result.measurement() && spread_of(*bar.result.measurement()) >= least_spread;
}

double earliest_time(const Bar& bar) {
  const Result& result = bar.result;
  if (result.overrun()) return result.overrun()->elapsed.count();
  if (!result.measurement()) return 0;
  const Duration quartile = result.measurement()->time.lower_quartile;
  return std::min(quartile, result.measurement()->kernel_time.value_or(quartile)).count();
}

double latest_time(const Bar& bar) {
  const Result& result = bar.result;
  if (result.overrun()) return result.overrun()->projected.count();
  return result.measurement() ? result.measurement()->time.upper_quartile.count() : 0;
}

double figures_width(const Canvas& canvas, const Bar& bar) {
  double width = 0.3 * canvas.em() + canvas.room_beside(bar);
  for (const Figure& figure : figures_of(canvas.theme(), bar)) {
    width += figure_gap * canvas.em() + canvas.width_of(figure.text, figure.style);
  }
  const Figure caveat = caveat_of(canvas.theme(), bar);
  if (caveat.text.isEmpty() || latest_time(bar) == 0) return width;
  return std::max(width,
                  (0.3 + figure_gap) * canvas.em() + canvas.width_of(caveat.text, caveat.style));
}

double least_row_height(const Canvas& canvas, const Bar& bar, double width) {
  const double usual = usual_row * canvas.em();
  if (latest_time(bar) > 0) return row_ems(bar) * canvas.em();
  const Figure message = message_of(canvas, bar);
  return std::max(usual, canvas.height_of(message.text, message.style,
                                          width - canvas.em() - canvas.room_beside(bar)) +
                             0.3 * canvas.em());
}

void draw_row(Canvas& canvas, QCPAxisRect& axes, const QRectF& row, double spare, const Bar& bar,
              TimeAxis axis) {
  if (latest_time(bar) == 0) {
    const Figure message = message_of(canvas, bar);
    const double edge = 0.5 * canvas.em();
    const QRectF words = canvas.write(row.adjusted(edge, 0, -edge - canvas.room_beside(bar), 0),
                                      message.text, message.style);
    canvas.leave_room(bar, {words.right() + edge / 2, row.center().y()});
    return;
  }
  RowPainter painter(canvas, axes, row, spare, bar);
  const QCPRange range = axes.axis(QCPAxis::atBottom)->range();
  double x = row.left();
  if (axis == TimeAxis::linear) {
    painter.bars(bar.result);
    x += row.width() * latest_time(bar) / range.upper;
  } else {
    painter.dots(bar.result);
    x += row.width() * std::log(latest_time(bar) / range.lower) /
             std::log(range.upper / range.lower) +
         0.3 * canvas.em();
  }
  QRectF line = row;
  if (const Figure caveat = caveat_of(canvas.theme(), bar); !caveat.text.isEmpty()) {
    const double height = line_height * canvas.em();
    canvas.write({x + figure_gap * canvas.em(), row.center().y(),
                  canvas.width_of(caveat.text, caveat.style), height},
                 caveat.text, caveat.style);
    line = {row.left(), row.center().y() - height, row.width(), height};
  }
  std::vector<Figure> figures = figures_of(canvas.theme(), bar);
  // A narrow chart has no room for the small print, which the table has too.
  if (x + figures_width(canvas, bar) > row.right() + canvas.em())
    std::erase_if(figures, [](const Figure& one) { return one.style.size < 1; });
  for (const Figure& figure : figures) {
    const double width = canvas.width_of(figure.text, figure.style);
    x += figure_gap * canvas.em();
    canvas.write({x, line.top(), width, line.height()}, figure.text, figure.style);
    x += width;
  }
  canvas.leave_room(bar, {x + 0.3 * canvas.em(), line.center().y()});
}

double lay_out_bugs(Canvas& canvas, const std::vector<BugQuote>& bugs, const QRectF& area,
                    bool drawing) {
  const double line = 1.4 * canvas.em();
  const TextStyle faulty{0.88, canvas.theme().bad, false, true};
  const TextStyle right{0.88, canvas.theme().good, false, true};
  double top = area.top();
  for (const BugQuote& fault : bugs) {
    const QString first = qt("✗ " + fault.faulty);
    const QString second = qt("✓ " + fault.right);
    const double indent = canvas.width_of(first, faulty) + 1.5 * canvas.em();
    const bool fits = indent + canvas.width_of(second, right) <= area.width();
    if (drawing) canvas.write({area.left(), top, area.width(), line}, first, faulty);
    if (!fits) top += line;
    const double left = area.left() + (fits ? indent : 0);
    if (drawing) canvas.write({left, top, area.right() - left, line}, second, right);
    top += line;
  }
  return top - area.top();
}

}  // namespace speedlab
