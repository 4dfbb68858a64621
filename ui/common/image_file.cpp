#include "ui/common/image_file.hpp"

#include <QFileInfo>
#include <QImageReader>
#include <QPainter>

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"

namespace speedlab {

bool is_image_file(const QString& path) {
  return QImageReader::supportedImageFormats().contains(
      QFileInfo(path).suffix().toLower().toUtf8());
}

Picture load_image(const QString& path) {
  const std::string name = one_line(QFileInfo(path).fileName().toStdString());
  QImageReader reader(path);
  reader.setDecideFormatFromContent(true);
  reader.setAutoTransform(true);
  const QImage whole = reader.read();
  if (whole.isNull())
    throw InputError(name + " cannot be read as an image: " + reader.errorString().toStdString() +
                     ".");

  const int shorter = std::min(whole.width(), whole.height());
  const int side = std::min<int>(shorter, Picture::largest_side);
  QImage grey(side, side, QImage::Format_Grayscale8);
  grey.fill(Qt::white);  // What shows through a transparent image.
  QPainter(&grey).drawImage(
      grey.rect(),
      whole.copy((whole.width() - shorter) / 2, (whole.height() - shorter) / 2, shorter, shorter)
          .scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
  Picture image{Picture::Kind::grey, name, side};
  for (int row = 0; row < side; ++row)
    image.pixels.insert(image.pixels.end(), grey.constScanLine(row),
                        grey.constScanLine(row) + side);
  return image;
}

}  // namespace speedlab
