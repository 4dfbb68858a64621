#include "ui/charts/thumbnail.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "compute/analysis/bounds.hpp"
#include "ui/charts/picture_plot.hpp"

namespace speedlab {
namespace {

double median_seconds(const Result& result) {
  return result.measurement() ? Seconds(result.measurement()->time.median).count() : 0;
}

Thumbnail small_picture(const Picture& picture) {
  return [image = picture_image(picture)](QPainter& painter, const QRectF& box, const Theme&) {
    const double rows =
        std::min<double>(image.height(), image.width() * box.height() / box.width());
    painter.drawImage(box, image, {0, (image.height() - rows) / 2, 1.0 * image.width(), rows});
  };
}

Thumbnail small_timeline(const Trace& trace, Backend backend) {
  return [trace, backend](QPainter& painter, const QRectF& box, const Theme& theme) {
    const double lane = box.height() / trace.lanes;
    const double scale = box.width() / Seconds(trace.length).count();
    for (const Span& span : trace.spans) {
      if (span.work == Work::communication) continue;
      painter.fillRect(
          QRectF(box.left() + scale * Seconds(span.begin).count(), box.top() + lane * span.lane,
                 scale * Seconds(span.end - span.begin).count(), 0.75 * lane),
          theme.of(backend));
    }
  };
}

/// Times against sizes, both on log axes, or else speeds against threads.
Thumbnail small_curves(const Report& report) {
  const bool by_size = report.plan.sizes.size() > 1;
  std::map<std::pair<Backend, std::string>, QPolygonF> curves;
  QPolygonF all;
  for (const Result& result : report.results) {
    const double time = median_seconds(result);
    if (time <= 0) continue;
    all << (by_size ? QPointF(std::log1p(result.job.input.size), std::log(time))
                    : QPointF(result.workers(), 1 / time));
    curves[{result.job.backend, result.job.level}] << all.back();
  }
  const QRectF range = all.boundingRect();
  if (range.isEmpty()) return nullptr;
  return [curves, range](QPainter& painter, const QRectF& box, const Theme& theme) {
    QTransform onto;
    onto.translate(box.left(), box.bottom());
    onto.scale(box.width() / range.width(), -box.height() / range.height());
    onto.translate(-range.left(), -range.top());
    const double stroke = box.height() / 36;
    for (const auto& [variant, curve] : curves) {
      painter.setPen(QPen(theme.of(variant.first), stroke));
      painter.setBrush(theme.of(variant.first));
      painter.drawPolyline(onto.map(curve));
      for (const QPointF& point : onto.map(curve)) painter.drawEllipse(point, stroke, stroke);
    }
  };
}

struct SmallBar {
  Backend backend;
  double time;     ///< Zero for an answer that has no time.
  double copying;  ///< Or communicating: a share of the time.
  bool is_wrong;
};

void draw_small_bar(QPainter& painter, QRectF row, const SmallBar& bar, double longest,
                    const Theme& theme) {
  if (bar.time <= 0) {
    row.setWidth(row.height());
    painter.setPen(QPen(bar.is_wrong ? theme.bad : theme.faint_ink, row.height() / 5));
    painter.setBrush(Qt::NoBrush);
    const double inset = row.height() / 8;
    row.adjust(inset, inset, -inset, -inset);
    if (bar.is_wrong) {
      painter.drawLines({QLineF(row.topLeft(), row.bottomRight()),  //
                         QLineF(row.bottomLeft(), row.topRight())});
    } else {
      painter.drawEllipse(row);
    }
    return;
  }
  row.setWidth(std::max(2.0, row.width() * bar.time / longest));
  QColor pale = theme.of(bar.backend);
  pale.setAlphaF(0.4F);
  painter.fillRect(row, pale);
  row.setWidth(std::max(2.0, row.width() * (1 - bar.copying)));
  painter.fillRect(row, theme.of(bar.backend));
}

std::span<const Result> results_with_bars(const Report& report) {
  constexpr std::size_t most_bars = 12;
  return std::span(report.results).last(std::min(most_bars, report.results.size()));
}

Thumbnail small_bars(const Report& report) {
  std::vector<SmallBar> bars;
  double longest = 0;
  for (const Result& result : results_with_bars(report)) {
    bars.push_back({result.job.backend, median_seconds(result),
                    result.measurement()
                        ? copy_share(result).value_or(communication_share(result).value_or(0))
                        : 0,
                    result.status() == Status::wrong || result.status() == Status::failed});
    longest = std::max(longest, bars.back().time);
  }
  return [bars, longest](QPainter& painter, const QRectF& box, const Theme& theme) {
    const auto count = static_cast<double>(bars.size());
    const double pitch = box.height() / std::max(count, 4.0);
    QRectF row(box.left(), box.center().y() - pitch * (count / 2 - 0.14), box.width(),
               0.72 * pitch);
    for (const SmallBar& bar : bars) {
      draw_small_bar(painter, row, bar, longest, theme);
      row.translate(0, pitch);
    }
  };
}

/// A wrong picture would show what the lesson asks the student to guess.
const Picture* right_picture(const Report& report) {
  const auto found = std::ranges::find_if(report.results, [](const Result& result) {
    return result.status() == Status::passed && !result.pictures.empty() &&
           !result.pictures.back().pixels.empty();
  });
  return found == report.results.end() ? nullptr : &found->pictures.back();
}

QBrush fading(const QRectF& box, QColor colour) {
  QLinearGradient fade(box.topLeft(), box.topRight());
  fade.setColorAt(0.2, colour);
  colour.setAlpha(0);
  fade.setColorAt(1, colour);
  return fade;
}

void draw_veiled_bars(QPainter& painter, const QRectF& box, const std::vector<Backend>& backends,
                      const Theme& theme) {
  const auto count = static_cast<double>(backends.size());
  const double pitch = box.height() / std::max(count, 4.0);
  QRectF row(box.left(), box.center().y() - pitch * (count / 2 - 0.14), box.width(), 0.72 * pitch);
  for (const Backend backend : backends) {
    painter.fillRect(row, fading(box, theme.of(backend)));
    row.translate(0, pitch);
  }
}

/// Each back end's curve may go any of three ways.
void draw_veiled_curves(QPainter& painter, const QRectF& box, const std::set<Backend>& backends,
                        const Theme& theme) {
  const double pitch = box.height() / static_cast<double>(backends.size() + 1);
  double height = box.top();
  for (const Backend backend : backends) {
    height += pitch;
    painter.setPen(QPen(fading(box, theme.of(backend)), box.height() / 36));
    for (const double turn : {-0.8, 0.0, 0.8})
      painter.drawLine(QLineF(box.left(), height, box.right(), height + turn * pitch));
  }
}

}  // namespace

Thumbnail veiled_thumbnail_of(const Report& report, View view) {
  if (const Picture* picture = right_picture(report)) return small_picture(*picture);
  std::vector<Backend> backends;
  for (const Result& result : results_with_bars(report)) backends.push_back(result.job.backend);
  return [backends, view](QPainter& painter, const QRectF& box, const Theme& theme) {
    const QRectF known = box.adjusted(0, 0, -box.width() / 4, 0);
    if (view == View::scaling) {
      draw_veiled_curves(painter, known, {backends.begin(), backends.end()}, theme);
    } else {
      draw_veiled_bars(painter, known, backends, theme);
    }
    QFont large = painter.font();
    large.setPixelSize(std::max(1, static_cast<int>(box.height() / 2)));
    painter.setFont(large);
    painter.setPen(theme.faint_ink);
    painter.drawText(box.adjusted(known.width(), 0, 0, 0), Qt::AlignCenter, "?");
  };
}

Thumbnail thumbnail_of(const Report& report, View view) {
  if (const Picture* picture = right_picture(report)) return small_picture(*picture);
  for (const Result& result : report.results) {
    if (view == View::timeline && result.trace && result.trace->lanes > 1 &&
        result.trace->length > Duration{})
      return small_timeline(*result.trace, result.job.backend);
  }
  const Thumbnail curves = view == View::scaling ? small_curves(report) : nullptr;
  return curves ? curves : small_bars(report);
}

}  // namespace speedlab
