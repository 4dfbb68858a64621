#include "ui/panels/form/run_button.hpp"

#include <QPainter>

#include "ui/common/icons.hpp"

namespace speedlab {

RunButton::RunButton(const RunController& controller) {
  setObjectName("run");
  setAttribute(Qt::WA_Hover);
  QFont bold;
  bold.setBold(true);
  setFont(bold);
  setFixedWidth(fontMetrics().horizontalAdvance("Cancel") + 3 * fontMetrics().height());
  const auto follow = [this, &controller] {
    const bool running = controller.is_running();
    setText(running ? "Cancel" : "Run");
    setAccessibleName(text());
    setIcon(named_icon(running ? "stop-fill" : "play-fill"));
    setToolTip(running ? "Stop, and keep what has finished (Esc)" : "Time this workload (F5)");
  };
  connect(&controller, &RunController::started, this, follow);
  connect(&controller, &RunController::tracing, this, follow);
  connect(&controller, &RunController::finished, this, follow);
  follow();
}

void RunButton::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QColor accent = palette().color(QPalette::Active, QPalette::Highlight);
  const int line = fontMetrics().height();
  painter.setPen(hasFocus() ? QPen(palette().color(QPalette::WindowText), 2) : QPen(Qt::NoPen));
  painter.setBrush(underMouse() || isDown() ? accent.darker(isDown() ? 135 : 115) : accent);
  painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), line / 4.0, line / 4.0);
  const int side = line * 5 / 4;
  const int left = (width() - side - fontMetrics().horizontalAdvance(text() + " ")) / 2;
  icon().paint(&painter, left - line / 4, (height() - side) / 2, side, side, Qt::AlignCenter,
               QIcon::Selected);
  painter.setPen(palette().color(QPalette::Active, QPalette::HighlightedText));
  painter.drawText(rect().adjusted(left + side, 0, 0, 0), Qt::AlignVCenter, text());
}

}  // namespace speedlab
