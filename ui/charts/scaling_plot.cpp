#include "ui/charts/scaling_plot.hpp"

#include <qcustomplot.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "compute/base/quantities.hpp"
#include "ui/charts/axes.hpp"
#include "ui/charts/legend.hpp"
#include "ui/charts/point_labels.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

std::string count_tick(double value) {
  return value == std::round(value) && value < 1e18 ? format_count(static_cast<Index>(value)) : "";
}

std::string fraction_tick(double value) {
  return value < 1 ? QString::number(value).toStdString() : count_tick(value);
}

std::string rate_tick(double value) {
  constexpr std::array prefixes{"", " k", " M", " G", " T", " P"};
  const int step = std::clamp(static_cast<int>(std::log10(value * 1.001) / 3), 0, 5);
  return QString::number(value / std::pow(1000, step), 'g', 4).toStdString() + prefixes.at(step);
}

TickText tick_text_for(Quantity quantity) {
  if (quantity == Quantity::rate) return rate_tick;
  if (quantity == Quantity::time) return time_tick;
  if (quantity == Quantity::share)
    return [](double value) { return QString::number(100 * value).toStdString() + "%"; };
  return [](double value) { return QString::number(value, 'g', 4).toStdString() + "×"; };
}

QCPRange value_range(const Graph& graph) {
  std::optional<QCPRange> range;
  for (const Curve& curve : graph.curves) {
    // The ideal line of 64 threads would flatten what two cores really do.
    const std::size_t counted = curve.kind == CurveKind::ideal ? 1 : curve.points.size();
    for (std::size_t index = 0; index < counted; ++index) {
      const double y = curve.points[index].y;
      range = range ? range->expanded(y) : QCPRange(y, y);
    }
  }
  const QCPRange found = range.value_or(QCPRange(1, 1));
  if (!graph.logarithmic) return {0, 1.08 * std::max(1.0, found.upper)};
  return {std::max(found.lower, 1e-9) / (graph.quantity == Quantity::rate ? 3 : 1.5),
          std::max(found.upper, 1e-9) * 2.1};
}

class ScalingPlot {
 public:
  ScalingPlot(Canvas& canvas, const ScalingChart& chart) : canvas_(canvas), chart_(chart) {
    for (const AxisMark& mark : chart.marks) {
      if (mark.x >= chart.x_least && mark.x <= chart.x_most) marks_[mark.x] << qt(mark.label);
    }
  }

  void draw() {
    const QRectF area = canvas_.frame(chart_.captions, [&](double width) {
      const double labels = PointLabels(chart_.graphs.front()).height(canvas_);
      return std::max(16 * canvas_.em(), labels + 5.4 * canvas_.em()) +
             make_legend().height(canvas_, width);
    });
    // A curve appears in all graphs at once, and the marks only with the last one.
    for (const Curve& curve : chart_.graphs.front().curves) {
      if (curve.kind != CurveKind::ideal && curve.kind != CurveKind::roof && !canvas_.reveal_next())
        hidden_.insert(curve.label);
    }
    const Legend legend = make_legend();
    const double legend_top = area.bottom() - legend.height(canvas_, area.width());
    if (!hidden_.empty()) marks_.clear();
    make_legend().draw(canvas_, {area.left(), legend_top}, area.width());

    const double width = area.width() / static_cast<double>(chart_.graphs.size());
    QRectF cell(area.left(), area.top(), width, legend_top - area.top());
    for (const Graph& graph : chart_.graphs) {
      draw_graph(graph, cell);
      cell.translate(width, 0);
    }
  }

 private:
  [[nodiscard]] QPen pen_of(const Curve& curve) const {
    const Theme& theme = canvas_.theme();
    const double thin = std::max(1.0, canvas_.em() / 14);
    if (curve.kind == CurveKind::ideal) return {theme.faint_ink, thin, Qt::DashLine};
    if (curve.kind == CurveKind::fit) return {theme.ink, 1.5 * thin, Qt::DotLine};
    if (curve.kind == CurveKind::point) return Qt::NoPen;
    return {theme.of(curve.backend), 2 * thin,
            curve.kind == CurveKind::kernel ? Qt::DashLine : Qt::SolidLine};
  }

  [[nodiscard]] QCPScatterStyle symbol_of(const Curve& curve) const {
    constexpr std::array shapes{QCPScatterStyle::ssCircle,
                                QCPScatterStyle::ssSquare,
                                QCPScatterStyle::ssTriangle,
                                QCPScatterStyle::ssDiamond,
                                QCPScatterStyle::ssTriangleInverted,
                                QCPScatterStyle::ssCross,
                                QCPScatterStyle::ssPlus};
    if (curve.kind == CurveKind::ideal || curve.kind == CurveKind::fit ||
        curve.kind == CurveKind::roof)
      return {};
    const QColor colour = canvas_.theme().of(curve.backend);
    const auto shape = shapes.at(static_cast<std::size_t>(curve.symbol) % shapes.size());
    if (curve.kind == CurveKind::point) {  // Hollow, since points may overlap.
      return {shape, QPen(colour, canvas_.em() / 7), Qt::NoBrush, 0.7 * canvas_.em()};
    }
    return {shape, QPen(colour, std::max(1.2, canvas_.em() / 11)),
            curve.kind == CurveKind::kernel ? canvas_.theme().paper : colour, 0.6 * canvas_.em()};
  }

  static QString tag_of(int mark) { return QChar('A' + mark % 26); }

  [[nodiscard]] Legend make_legend() const {
    Legend legend;
    QStringList listed;
    for (const Curve& curve : chart_.graphs.front().curves) {
      if (curve.kind == CurveKind::point || listed.contains(qt(curve.label))) continue;
      listed << qt(curve.label);
      legend.add(listed.back(), [pen = pen_of(curve), symbol = symbol_of(curve)](
                                    QCPPainter& painter, const QRectF& box) {
        painter.setPen(pen);
        painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()));
        symbol.applyTo(&painter, pen);
        symbol.drawShape(&painter, box.center());
      });
    }
    int index = 0;
    for (const auto& [x, labels] : marks_) {
      legend.add(labels.join("; "),
                 [tag = tag_of(index++), font = canvas_.font_of({0.9, {}, true}),
                  ink = canvas_.theme().ink](QCPPainter& painter, const QRectF& box) {
                   painter.setFont(font);
                   painter.setPen(ink);
                   painter.drawText(box, Qt::AlignRight | Qt::AlignVCenter, tag + ":");
                 });
    }
    return legend;
  }

  void draw_graph(const Graph& graph, const QRectF& cell) {
    const double em = canvas_.em();
    canvas_.write({cell.left(), cell.top(), cell.width(), 1.8 * em}, qt(graph.title),
                  {1, canvas_.theme().ink, true});
    const PointLabels labels(graph);
    const QRectF area =
        cell.adjusted(4 * em, 2 * em, -std::max(1.5 * em, labels.width(canvas_)), -3.4 * em);
    QCPAxisRect& axes = *canvas_.add_axes(area);
    canvas_.allow_zoom(axes, Qt::Horizontal | Qt::Vertical);
    QCPAxis& x = *axes.axis(QCPAxis::atBottom);
    QCPAxis& y = *axes.axis(QCPAxis::atLeft);
    const double widest_tick =
        canvas_.width_of(qt(count_tick(chart_.x_most)), {0.88, {}}) + 1.5 * em;
    use_log_ticks(x, static_cast<int>(area.width() / widest_tick),
                  graph.quantity == Quantity::rate ? fraction_tick : count_tick, chart_.x_base);
    x.setRange(chart_.x_least / 1.2, chart_.x_most * 1.2);
    x.setLabel(qt(chart_.x_title));
    const int rows = static_cast<int>(area.height() / (1.6 * em));
    if (graph.logarithmic) {
      use_log_ticks(y, rows, tick_text_for(graph.quantity),
                    graph.quantity == Quantity::ratio ? 2 : 10);
    } else {
      use_linear_ticks(y, rows, tick_text_for(graph.quantity));
    }
    y.setRange(value_range(graph));

    draw_marks(axes);
    const auto is_shown = [&](const Curve& curve) { return !hidden_.contains(curve.label); };
    for (const Curve& curve : graph.curves) {
      if (is_shown(curve)) draw_curve(curve, x, y);
    }
    labels.draw(canvas_, axes, area, is_shown);
  }

  void draw_curve(const Curve& curve, QCPAxis& x, QCPAxis& y) {
    auto* line = new QCPGraph(&x, &y);
    line->setPen(pen_of(curve));
    if (curve.points.size() <= 100) line->setScatterStyle(symbol_of(curve));
    for (const CurvePoint& point : curve.points) {
      line->addData(point.x, point.y);
      if (point.tooltip.empty()) continue;
      canvas_.add_tooltip(
          [&x, &y, at = QPointF(point.x, point.y), reach = 0.6 * canvas_.em()] {
            return QRectF(x.coordToPixel(at.x()) - reach, y.coordToPixel(at.y()) - reach, 2 * reach,
                          2 * reach);
          },
          point.tooltip);
    }
  }

  void draw_marks(QCPAxisRect& axes) {
    const auto place = [&](QCPItemPosition& position, double x, double down) {
      position.setAxes(axes.axis(QCPAxis::atBottom), axes.axis(QCPAxis::atLeft));
      position.setAxisRect(&axes);
      position.setTypeX(QCPItemPosition::ptPlotCoords);
      position.setTypeY(QCPItemPosition::ptAxisRectRatio);
      position.setCoords(x, down);
    };
    int index = 0;
    for (const auto& [x, labels] : marks_) {
      auto* line = new QCPItemLine(&canvas_.plot());
      line->setClipAxisRect(&axes);
      line->setPen(QPen(canvas_.theme().faint_ink, std::max(1.0, canvas_.em() / 16)));
      place(*line->start, x, 0);
      place(*line->end, x, 1);
      auto* tag = new QCPItemText(&canvas_.plot());
      tag->setClipAxisRect(&axes);
      tag->setText(tag_of(index++));
      tag->setFont(canvas_.font_of({0.9, {}, true}));
      tag->setColor(canvas_.theme().ink);
      tag->setBrush(canvas_.theme().paper);
      tag->setPositionAlignment(Qt::AlignHCenter | Qt::AlignTop);
      place(*tag->position, x, 0);
    }
  }

  Canvas& canvas_;
  const ScalingChart& chart_;
  std::map<double, QStringList> marks_;
  std::set<std::string> hidden_;  ///< The labels of curves that the class is still guessing.
};

}  // namespace

Chart plot_scaling(ScalingChart chart) {
  return [chart = std::move(chart)](Canvas& canvas) { ScalingPlot(canvas, chart).draw(); };
}

}  // namespace speedlab
