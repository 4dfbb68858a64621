#include "ui/charts/chart_export.hpp"

#include <qcustomplot.h>

#include <QBuffer>
#include <QImageWriter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <algorithm>
#include <array>
#include <cmath>

#include "compute/base/errors.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

enum class Ink { pixels, vectors };

/// Ends a line where it leaves the top of its axes, as the ideal speed-up does. Qt's SVG writer
/// ignores clipping before version 6.7, and would draw it through the title.
void end_at_top(QCPGraph& line) {
  const auto straighten = [](const QCPAxis* axis, double value) {
    return axis->scaleType() == QCPAxis::stLogarithmic ? std::log(value) : value;
  };
  const QCPAxis* x = line.keyAxis();
  const QCPAxis* y = line.valueAxis();
  const double top = y->range().upper;
  QCPGraphDataContainer& points = *line.data();
  const auto above =
      std::ranges::find_if(points, [&](const auto& point) { return point.value > top; });
  if (above == points.begin() || above == points.end()) return;
  const QCPGraphData below = *std::prev(above);
  const double share = (straighten(y, top) - straighten(y, below.value)) /
                       (straighten(y, above->value) - straighten(y, below.value));
  const double key = std::lerp(straighten(x, below.key), straighten(x, above->key), share);
  points.removeAfter(below.key);
  points.add({x->scaleType() == QCPAxis::stLogarithmic ? std::exp(key) : key, top});
}

void paint_chart(const Chart& chart, QSize size, const Theme& theme, QPaintDevice& device,
                 Ink ink) {
  constexpr double least_em = 4;  // A picture cannot scroll, so its text shrinks to fit.
  QCustomPlot plot;
  Canvas canvas(plot, size, theme, least_em);
  canvas.set_venue(Venue::picture);
  chart(canvas);
  if (ink == Ink::vectors) {
    for (int index = 0; index < plot.graphCount(); ++index) end_at_top(*plot.graph(index));
  }
  QCPPainter painter(&device);
  painter.setMode(QCPPainter::pmVectorized, ink == Ink::vectors);
  painter.setMode(QCPPainter::pmNonCosmetic, ink == Ink::vectors);
  plot.toPainter(&painter, size.width(), size.height());
}

QByteArray chart_as_pixels(const Chart& chart, QSize size, const Theme& theme, const char* suffix) {
  const int quality = QByteArray(suffix) == "png" ? -1 : 95;  // JPEG's usual 75 smudges text.
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  const bool saved = render_chart(chart, size, theme).save(&bytes, suffix, quality);
  return saved ? bytes.data() : QByteArray();
}

QByteArray chart_as_svg(const Chart& chart, QSize size, const Theme& theme,
                        const char* /*suffix*/) {
  QBuffer bytes;
  QSvgGenerator svg;
  svg.setOutputDevice(&bytes);
  svg.setResolution(96);  // That of CSS, so that a pixel stays a pixel.
  svg.setSize(size);
  svg.setViewBox(QRect({}, size));
  svg.setTitle("Speedlab chart");
  svg.setDescription("Drawn by Speedlab");
  paint_chart(chart, size, theme, svg, Ink::vectors);
  // Hatching is a gradient that repeats, and Qt leaves the repeating out.
  bytes.buffer().replace("<linearGradient ", R"(<linearGradient spreadMethod="repeat" )");
  // An SVG only names its font, and a viewer without that one would fall back on a serif.
  return bytes.buffer().replace("font-family=\"Inter\"",
                                "font-family=\"Inter, Arial, sans-serif\"");
}

QByteArray chart_as_pdf(const Chart& chart, QSize size, const Theme& theme,
                        const char* /*suffix*/) {
  constexpr int pixels_per_inch = 144;  // Makes 1920 × 1080 the size of a widescreen slide.
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  QPdfWriter pdf(&bytes);
  pdf.setCreator("Speedlab");
  pdf.setResolution(pixels_per_inch);
  pdf.setPageSize(
      QPageSize(QSizeF(size) / pixels_per_inch, QPageSize::Inch, {}, QPageSize::ExactMatch));
  pdf.setPageMargins({});
  paint_chart(chart, size, theme, pdf, Ink::vectors);
  return bytes.data();
}

constexpr std::array chart_format_rows{
    ChartFormat{"PNG picture", "png", nullptr, chart_as_pixels},
    ChartFormat{"JPEG picture", "jpg", nullptr, chart_as_pixels},
    ChartFormat{"JPEG picture", "jpeg", nullptr, chart_as_pixels},
    ChartFormat{"BMP picture", "bmp", nullptr, chart_as_pixels},
    ChartFormat{"PPM picture", "ppm", nullptr, chart_as_pixels},
    ChartFormat{"TIFF picture", "tif", nullptr, chart_as_pixels},
    ChartFormat{"TIFF picture", "tiff", nullptr, chart_as_pixels},
    ChartFormat{"WebP picture", "webp", nullptr, chart_as_pixels},
    ChartFormat{"SVG drawing", "svg", "&SVG", chart_as_svg},
    ChartFormat{"PDF document", "pdf", "P&DF", chart_as_pdf},
};

/// A suffix that names no kind of picture, as in "size 1.5M", leaves it a PNG.
const ChartFormat& chart_format(const std::filesystem::path& path) {
  const QByteArrayList unwritten{"gif", "avif", "heic", "jxl", "eps", "ps", "emf", "wmf", "svgz"};
  const QByteArray suffix = QByteArray::fromStdString(path.extension().string()).mid(1).toLower();
  const auto* format = std::ranges::find_if(
      chart_format_rows, [&](const ChartFormat& row) { return suffix == row.suffix; });
  if (format == chart_format_rows.end()) {
    if (!unwritten.contains(suffix)) return chart_format_rows.front();
  } else if (format->bytes != chart_as_pixels || QImageWriter::supportedImageFormats().contains(
                                                     suffix)) {  // Some need a plugin of Qt's.
    return *format;
  }
  throw InputError("A chart cannot be written as ." + suffix.toStdString() +
                   ". End its name in .png, .svg or .pdf.");
}

}  // namespace

std::span<const ChartFormat> chart_formats() { return chart_format_rows; }

void require_chart_format(const std::filesystem::path& path) { chart_format(path); }

QImage render_chart(const Chart& chart, QSize size, const Theme& theme) {
  QImage image(size, QImage::Format_RGB32);
  paint_chart(chart, size, theme, image, Ink::pixels);
  return image;
}

void save_chart(const Chart& chart, QSize size, const Theme& theme,
                const std::filesystem::path& path) {
  const ChartFormat& format = chart_format(path);
  const QByteArray bytes = format.bytes(chart, size, theme, format.suffix);
  if (bytes.isEmpty()) throw std::runtime_error("Cannot draw the chart for " + path.string() + ".");
  write_file(path, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

}  // namespace speedlab
