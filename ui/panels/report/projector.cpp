#include "ui/panels/report/projector.hpp"

#include <QKeyEvent>
#include <QScreen>
#include <QVBoxLayout>

#include "ui/common/clicker.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

Projector::Projector(const ShownReport& shown, ReportPane& pane, QWidget* parent)
    : QWidget(parent, Qt::Window), shown_(shown), pane_(pane), keys_(plain_label()) {
  setObjectName("projector");
  setWindowTitle("Speedlab projector");
  setFocusPolicy(Qt::StrongFocus);
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  chart_->setFocusPolicy(Qt::NoFocus);
  chart_->never_scroll();
  keys_->setObjectName("projector-keys");
  keys_->setAlignment(Qt::AlignCenter);
  keys_->setWordWrap(false);
  keys_->setMinimumWidth(1);
  keys_->setForegroundRole(QPalette::PlaceholderText);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 4);
  layout->setSpacing(0);
  layout->addWidget(chart_, 1);
  layout->addWidget(code_, 1);
  layout->addWidget(keys_);
  connect(&pane, &ReportPane::redrawn, this, [this] {
    if (isVisible()) draw();
  });
}

void Projector::open(bool hide_bars, Chart own) {
  own_ = std::move(own);
  revealed_ = hide_bars ? std::optional(0) : std::nullopt;
  if (!own_ && (hide_bars || pane_.code().workload() == nullptr)) pane_.leave_code();
  if (shows_code()) code_->show_same_as(pane_.code().comparison());
  const QRect screen_area = parentWidget()->screen()->geometry();
  QFont small = font();
  small.setPixelSize(std::max(14, screen_area.height() / 60));
  keys_->setFont(small);
  setGeometry(screen_area);
  showFullScreen();
  activateWindow();
  draw();
}

/// Each result that arrives may stretch the axis, so hidden bars wait for the last one.
bool Projector::is_waiting() const {
  return !own_ && shown_.report() != nullptr &&
         std::ranges::count(shown_.report()->results, Status::pending, &Result::status) > 0;
}

void Projector::draw() {
  chart_->setVisible(!shows_code());
  code_->setVisible(shows_code());
  if (shows_code()) {
    keys_->setText(
        "Tinted lines differ   ·   Page Down, Page Up: scroll   ·   Tab: the chart   ·   Esc: "
        "leave");
    return;
  }
  chart_->show_chart(
      [revealed = revealed_, chart = own_ ? own_ : pane_.explained().chart](Canvas& canvas) {
        canvas.set_venue(Venue::projector);
        canvas.reveal_only(revealed);
        chart(canvas);
      });
  parts_ = chart_->canvas() ? chart_->canvas()->parts() : 0;
  QString next = revealed_ && *revealed_ < parts_ ? "Space: show the next" : "H: hide, to guess";
  if (is_waiting()) next = "Running…";
  keys_->setText(next + "   ·   Page Up: back" +
                 (own_ ? "" : "   ·   Tab: next chart   ·   F5: run") + "   ·   Esc: leave");
}

void Projector::step(int by) {
  if (shows_code()) {
    code_->scroll_by_half_pages(by);
    return;
  }
  if (is_waiting()) return;
  revealed_ = std::clamp(std::min(revealed_.value_or(parts_), parts_) + by, 0, parts_);
  draw();
}

void Projector::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (const int by = clicker_step(key); by != 0) {
    step(by);
  } else if (key == Qt::Key_H) {
    revealed_ = revealed_ && *revealed_ < parts_ ? std::nullopt : std::optional(0);
    draw();
  } else if (key == Qt::Key_Tab && shows_code()) {
    pane_.leave_code();
    draw();
  } else if (key == Qt::Key_Tab && !own_) {
    if (revealed_) revealed_ = 0;
    pane_.turn_page();
  } else if (key == Qt::Key_F5 && !own_) {
    if (revealed_) revealed_ = 0;
    pane_.leave_code();
    Q_EMIT run_wanted();
  } else if (key == Qt::Key_Escape || key == Qt::Key_F11) {
    close();
  } else {
    QWidget::keyPressEvent(event);
  }
}

}  // namespace speedlab
