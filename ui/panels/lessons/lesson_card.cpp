#include "ui/panels/lessons/lesson_card.hpp"

#include <QKeyEvent>

#include "ui/common/icons.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

LessonCard::LessonCard(const Lesson& lesson)
    : title_(qt(lesson.text.title)), view_(lesson.text.view) {
  setObjectName(qt("card-" + lesson.name));
  setAccessibleDescription(qt(lesson.text.question));
  setToolTip(plain_tooltip(qt(lesson.text.question)));
  setAttribute(Qt::WA_Hover);
  setCursor(Qt::PointingHandCursor);
  setFocusPolicy(Qt::StrongFocus);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  set_done(false);
}

void LessonCard::set_recording(const Report* recording) {
  question_ = recording != nullptr ? veiled_thumbnail_of(*recording, view_) : nullptr;
  result_ = recording != nullptr ? thumbnail_of(*recording, view_) : nullptr;
  update();
}

void LessonCard::set_done(bool done) {
  is_done_ = done;
  setAccessibleName(done ? title_ + ", done" : title_);
  update();
}

QSize LessonCard::sizeHint() const {
  const int line = fontMetrics().height();
  return {13 * line, 9 * line};
}

void LessonCard::paintEvent(QPaintEvent* /*event*/) {
  const Theme theme = Theme::matching(palette());
  const double line = fontMetrics().height();
  QPainter painter(this);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  painter.setPen(QPen(hasFocus() || underMouse() ? theme.accent : theme.rule, hasFocus() ? 2 : 1));
  painter.setBrush(theme.paper);
  painter.drawRoundedRect(QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5), line / 3, line / 3);

  const QRectF inside = QRectF(rect()).adjusted(0.75 * line, 0.75 * line, -0.75 * line, -line / 2);
  QRectF caption = inside.adjusted(0, inside.height() - 2.2 * line, 0, 0);
  if (is_done_) {
    const QRectF tick(caption.right() - 1.2 * line, caption.center().y() - 0.6 * line, 1.2 * line,
                      1.2 * line);
    named_icon("check-circle-fill", theme.good).paint(&painter, tick.toRect());
    caption.setRight(tick.left() - line / 4);
  }
  painter.setPen(theme.ink);
  painter.drawText(caption, Qt::AlignVCenter | Qt::TextWordWrap, title_);
  if (const Thumbnail& thumbnail = is_done_ ? result_ : question_)
    thumbnail(painter, inside.adjusted(0, 0, 0, -2.7 * line), theme);
}

void LessonCard::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    click();
  } else {
    QAbstractButton::keyPressEvent(event);
  }
}

}  // namespace speedlab
