#include "ui/charts/picture_plot.hpp"

#include <qcustomplot.h>

#include <algorithm>

#include "compute/base/quantities.hpp"
#include "ui/charts/axes.hpp"
#include "ui/charts/legend.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

/// Each kind has a colour for wrong cells that its own shades never come near.
QColor wrong_colour(Picture::Kind kind) {
  return kind == Picture::Kind::heat ? QColor(0, 230, 255) : QColor(255, 32, 32);
}

QColor colour_of_shade(Picture::Kind kind, int pixel) {
  const float shade = static_cast<float>(pixel) / (Picture::wrong - 1);
  const auto from = [&](float start, float length) {
    return std::clamp((shade - start) / length, 0.0F, 1.0F);
  };
  if (kind == Picture::Kind::heat)
    return QColor::fromRgbF(from(0, 0.4F), from(0.35F, 0.45F), from(0.75F, 0.35F));
  if (kind == Picture::Kind::fractal && pixel > 0)
    return QColor::fromRgbF(from(0.3F, 0.6F), from(0.1F, 0.7F), from(-0.2F, 0.8F));
  return QColor::fromRgbF(shade, shade, shade);
}

QImage image_of(const Picture& picture, const std::vector<int>& row_threads) {
  QImage image(picture.columns, picture.rows(), QImage::Format_RGB32);
  for (int y = 0; y < picture.rows(); ++y) {
    for (int x = 0; x < picture.columns; ++x) {
      const int pixel = picture.pixels[Index{y} * picture.columns + x];
      QColor colour = pixel == Picture::wrong ? wrong_colour(picture.kind)
                                              : colour_of_shade(picture.kind, pixel);
      if (!row_threads.empty() && pixel > 0)
        colour = thread_colour(row_threads[y * row_threads.size() / picture.rows()]);
      image.setPixelColor(x, y, colour);
    }
  }
  return image;
}

void add_swatch(Legend& legend, const QString& label, const QColor& colour) {
  legend.add(label, [colour](QCPPainter& painter, const QRectF& box) {
    painter.fillRect(box.adjusted(box.width() / 3, box.height() / 5, 0, -box.height() / 5), colour);
  });
}

bool has_wrong_cells(const Picture& picture) {
  return picture.counts != picture.wanted || std::ranges::count(picture.pixels, Picture::wrong) > 0;
}

Legend legend_of(const Canvas& canvas, const DataSheet& sheet) {
  constexpr int most_listed = 16;
  Legend legend;
  const Picture& last = sheet.pictures.back();
  if (last.kind == Picture::Kind::bars && has_wrong_cells(last)) {
    add_swatch(legend, "A wrong count", canvas.theme().bad);
    add_swatch(legend, "The right count, where that is higher", canvas.theme().rule);
  } else if (has_wrong_cells(last)) {
    add_swatch(legend,
               last.columns < sheet.size && last.kind != Picture::Kind::grey ? "Holds a wrong cell"
                                                                             : "A wrong cell",
               wrong_colour(last.kind));
  }
  const int threads = sheet.row_threads.empty() ? 0 : std::ranges::max(sheet.row_threads) + 1;
  for (int thread = 0; threads <= most_listed && thread < threads; ++thread)
    add_swatch(legend, QString("Thread %1").arg(thread), thread_colour(thread));
  return legend;
}

/// Leaves out the empty bins at both ends, so that a few full ones are wide enough to see.
QCPRange range_in_use(const Picture& picture) {
  constexpr double margin = 3;
  std::optional<QCPRange> used;
  for (std::size_t bin = 0; bin < picture.counts.size(); ++bin) {
    const auto x = static_cast<double>(bin);
    if (picture.counts[bin] + picture.wanted[bin] > 0)
      used = used.value_or(QCPRange(x, x)).expanded(x);
  }
  const QCPRange range = used.value_or(QCPRange());
  return {std::max(range.lower - margin, -1.0), range.upper + margin};
}

void draw_counts(Canvas& canvas, const Picture& picture, const QRectF& cell) {
  const double em = canvas.em();
  const auto most = static_cast<double>(
      std::max({std::ranges::max(picture.counts), std::ranges::max(picture.wanted), Index{1}}));
  const TickText whole = [](double value) {
    return value == std::round(value) ? group_digits(static_cast<Index>(value)) : "";
  };
  const QRectF area = cell.adjusted(canvas.width_of(qt(whole(most)), {0.88, {}}) + 1.5 * em,
                                    0.5 * em, -em, -3.4 * em);
  QCPAxisRect& axes = *canvas.add_axes(area);
  QCPAxis& x = *axes.axis(QCPAxis::atBottom);
  QCPAxis& y = *axes.axis(QCPAxis::atLeft);
  use_linear_ticks(x, static_cast<int>(area.width() / (5 * em)), whole);
  use_linear_ticks(y, static_cast<int>(area.height() / (2 * em)), whole);
  x.setRange(range_in_use(picture));
  y.setRange(0, 1.05 * most);
  x.setLabel("Value");
  const auto add_bars = [&](const QColor& colour, const std::vector<Index>& heights,
                            bool of_wrong) {
    auto* bars = new QCPBars(&x, &y);
    bars->setPen(Qt::NoPen);
    bars->setBrush(colour);
    bars->setWidth(1);
    for (std::size_t bin = 0; bin < heights.size(); ++bin) {
      if ((picture.counts[bin] != picture.wanted[bin]) == of_wrong)
        bars->addData(static_cast<double>(bin), static_cast<double>(heights[bin]));
    }
  };
  add_bars(canvas.theme().rule, picture.wanted, true);
  add_bars(canvas.theme().bad, picture.counts, true);
  add_bars(canvas.theme().of(Backend::openmp), picture.counts, false);
}

}  // namespace

QImage picture_image(const Picture& picture) { return image_of(picture, {}); }

QColor thread_colour(int thread) {
  constexpr int golden_angle = 137;
  return QColor::fromHsl((205 + thread * golden_angle) % 360, 190, thread % 2 == 0 ? 110 : 175);
}

void draw_picture(Canvas& canvas, const Picture& picture, const std::vector<int>& row_threads,
                  const QRectF& cell) {
  const QSizeF size =
      QSizeF(picture.columns, picture.rows()).scaled(cell.size(), Qt::KeepAspectRatio);
  canvas.paint({{cell.center().x() - size.width() / 2, cell.top()}, size},
               [image = image_of(picture, row_threads)](QCPPainter& painter, const QRectF& box) {
                 // Shrinking without it would drop whole lines of wrong cells.
                 painter.setRenderHint(QPainter::SmoothPixmapTransform,
                                       box.width() < image.width());
                 painter.drawImage(box, image);
               });
}

void draw_pictures(Canvas& canvas, const DataSheet& sheet, const QRectF& area) {
  const double em = canvas.em();
  const Legend legend = legend_of(canvas, sheet);
  const double bottom = area.bottom() - legend.height(canvas, area.width());
  legend.draw(canvas, {area.left(), bottom}, area.width());

  const double width = area.width() / static_cast<double>(sheet.pictures.size());
  const TextStyle title_style{1, canvas.theme().ink, true};
  double title = 0;
  for (const Picture& picture : sheet.pictures)
    title =
        std::max(title, canvas.height_of(qt(picture.title), title_style, width - em) + 0.3 * em);
  QRectF cell(area.left(), area.top() + title, width - em, bottom - area.top() - title - 0.4 * em);
  for (const Picture& picture : sheet.pictures) {
    const bool is_bars = picture.kind == Picture::Kind::bars;
    canvas.write({cell.left(), area.top(), cell.width(), title}, qt(picture.title), title_style,
                 (is_bars ? Qt::AlignLeft : Qt::AlignHCenter) | Qt::AlignVCenter);
    if (is_bars) {
      draw_counts(canvas, picture, cell);
    } else {
      draw_picture(canvas, picture, sheet.row_threads, cell);
    }
    cell.translate(width, 0);
  }
}

}  // namespace speedlab
