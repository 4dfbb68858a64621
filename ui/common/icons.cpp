#include "ui/common/icons.hpp"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

namespace speedlab {
namespace {

class TintedIcon : public QIconEngine {
 public:
  TintedIcon(QString name, const QColor& colour) : name_(std::move(name)), colour_(colour) {}

  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State) override {
    QFile file(":/icons/" + name_ + ".svg");
    if (!file.open(QIODevice::ReadOnly)) return;
    const QPalette palette = QApplication::palette();
    QColor colour = colour_.isValid() ? colour_ : palette.color(QPalette::WindowText);
    if (mode == QIcon::Disabled) colour = palette.color(QPalette::Disabled, QPalette::WindowText);
    if (mode == QIcon::Selected) colour = palette.color(QPalette::HighlightedText);
    QSvgRenderer drawing(file.readAll().replace("currentColor", colour.name().toLatin1()));
    drawing.setAspectRatioMode(Qt::KeepAspectRatio);
    drawing.render(painter, area);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap picture(size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paint(&painter, picture.rect(), mode, state);
    return picture;
  }

  [[nodiscard]] QIconEngine* clone() const override { return new TintedIcon(name_, colour_); }

 private:
  QString name_;
  QColor colour_;
};

}  // namespace

QIcon named_icon(const QString& name, const QColor& colour) {
  return QIcon(new TintedIcon(name, colour));
}

}  // namespace speedlab
