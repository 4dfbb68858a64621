#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>

namespace speedlab {

/// The strip above the charts: what is on show, such as a lesson or a recording, and its buttons.
class LessonBanner : public QFrame {
 public:
  LessonBanner();

  /// An empty title hides the strip.
  void set_text(const QString& title, const QString& detail);

  QPushButton* add_button(const QString& name, const QString& text);

 private:
  QLabel* title_;
  QLabel* detail_;
  QLayout* buttons_;
};

}  // namespace speedlab
