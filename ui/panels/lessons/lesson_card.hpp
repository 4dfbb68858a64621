#pragma once

#include <QAbstractButton>

#include "compute/model/lesson.hpp"
#include "ui/charts/thumbnail.hpp"

namespace speedlab {

/// One lesson of the course: its picture, its title, and a tick once it is done.
class LessonCard : public QAbstractButton {
 public:
  explicit LessonCard(const Lesson& lesson);

  void set_thumbnail(Thumbnail thumbnail);
  void set_done(bool done);

  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QString title_;
  Thumbnail thumbnail_;
  bool is_done_ = false;
};

}  // namespace speedlab
