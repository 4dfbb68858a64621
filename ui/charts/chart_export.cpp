#include "ui/charts/chart_export.hpp"

#include <qcustomplot.h>

#include <QBuffer>

#include "compute/machine/system.hpp"

namespace speedlab {

QImage render_chart(const Chart& chart, QSize size, const Theme& theme) {
  constexpr double least_em = 4;  // A picture cannot scroll, so its text shrinks to fit.
  QCustomPlot plot;
  Canvas canvas(plot, size, theme, least_em);
  chart(canvas);
  QImage image(size, QImage::Format_RGB32);
  QCPPainter painter(&image);
  plot.toPainter(&painter, size.width(), size.height());
  return image;
}

void save_chart(const Chart& chart, QSize size, const Theme& theme,
                const std::filesystem::path& path) {
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  if (!render_chart(chart, size, theme).save(&bytes, "PNG")) {
    throw std::runtime_error("Cannot encode " + path.string() + " as a PNG.");
  }
  write_file(path, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

}  // namespace speedlab
