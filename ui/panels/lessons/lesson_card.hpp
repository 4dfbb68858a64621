#pragma once

#include <QAbstractButton>

#include "compute/model/lesson.hpp"
#include "ui/charts/thumbnail.hpp"

namespace speedlab {

/// One lesson of the course: its picture, its title, and a tick once it is done.
class LessonCard : public QAbstractButton {
 public:
  explicit LessonCard(const Lesson& lesson);

  /// The result shows only once the lesson is done. `recording` may be null.
  void set_recording(const Report* recording);
  void set_done(bool done);

  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QString title_;
  View view_;
  Thumbnail question_;
  Thumbnail result_;
  bool is_done_ = false;
};

}  // namespace speedlab
