#pragma once

#include <QPainter>
#include <QPushButton>

namespace speedlab {

/// A button that looks like a link, for an offer that should not compete with the main button.
class LinkButton : public QPushButton {
 public:
  LinkButton(const QString& name, const QString& text) : QPushButton(text) {
    setObjectName(name);
    setAccessibleName(text);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  }

  [[nodiscard]] QSize sizeHint() const override {
    const int line = fontMetrics().height();
    return {fontMetrics().horizontalAdvance(text()) + line / 2, line * 4 / 3};
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    QFont lettering = font();
    lettering.setUnderline(underMouse() || hasFocus());
    painter.setFont(lettering);
    painter.setPen(palette().color(QPalette::Link));
    painter.drawText(rect(), Qt::AlignCenter, text());
    if (hasFocus()) painter.drawRect(rect().adjusted(0, 0, -1, -1));
  }
};

}  // namespace speedlab
