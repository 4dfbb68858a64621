#include "ui/panels/form/chip_bar.hpp"

#include <QAbstractButton>
#include <QPainter>

#include <algorithm>

#include "ui/common/icons.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

class ChipBar::Chip : public QAbstractButton {
 public:
  Chip(const QString& name, QWidget* bar) : QAbstractButton(bar) {
    setObjectName(name);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    // It is copied, since undoing a setting replaces it.
    connect(this, &QAbstractButton::clicked, this, [this] {
      const std::function<void()> undo = undo_;
      undo();
    });
  }

  void describe(const QString& text, std::function<void()> undo) {
    constexpr int most_letters = 56;
    words_ = fontMetrics().elidedText(text, Qt::ElideRight,
                                      most_letters * fontMetrics().averageCharWidth());
    undo_ = std::move(undo);
    setAccessibleName("Remove " + text);
    setToolTip(plain_tooltip(text + "\nClick to remove"));
    setVisible(!text.isEmpty());
    update();
  }

  [[nodiscard]] QSize sizeHint() const override {
    const int line = fontMetrics().height();
    return {fontMetrics().horizontalAdvance(words_) + line * 5 / 2, line * 3 / 2};
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    const int line = fontMetrics().height();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QColor tint = palette().color(QPalette::Highlight);
    painter.setPen(hasFocus() ? QPen(palette().color(QPalette::WindowText), 2) : QPen(tint));
    tint.setAlphaF(underMouse() ? 0.3F : 0.14F);
    painter.setBrush(tint);
    const QRectF pill = QRectF(rect()).adjusted(1, 1, -1, -1);
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(rect().adjusted(line * 3 / 4, 0, 0, 0), Qt::AlignVCenter, words_);
    named_icon("x").paint(&painter, width() - line * 3 / 2, (height() - line) / 2, line, line);
  }

 private:
  QString words_;
  std::function<void()> undo_;
};

ChipBar::ChipBar() {
  setObjectName("chips");
  QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  policy.setHeightForWidth(true);
  setSizePolicy(policy);
  hide();
}

void ChipBar::set(const QString& name, const QString& text, std::function<void()> undo) {
  auto* chip = findChild<QAbstractButton*>("chip-" + name);
  if (chip == nullptr) {
    if (text.isEmpty()) return;
    chip = chips_.emplace_back(new Chip("chip-" + name, this));
    Q_EMIT grown();
  }
  dynamic_cast<Chip&>(*chip).describe(text, std::move(undo));
  setVisible(!std::ranges::all_of(chips_, &QWidget::isHidden));
  arrange(width(), true);
  updateGeometry();
}

QList<QWidget*> ChipBar::chips() const { return {chips_.begin(), chips_.end()}; }

int ChipBar::arrange(int width, bool moving) const {
  const int gap = fontMetrics().height() / 4;
  QPoint next;
  int bottom = 0;
  for (Chip* chip : chips_) {
    if (chip->isHidden()) continue;
    const QSize size = chip->sizeHint();
    if (next.x() > 0 && next.x() + size.width() > width) next = {0, bottom + gap};
    if (moving) chip->setGeometry({next, size});
    next.rx() += size.width() + gap;
    bottom = next.y() + size.height();
  }
  return bottom;
}

}  // namespace speedlab
