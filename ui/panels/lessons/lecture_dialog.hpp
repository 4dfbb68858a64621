#pragma once

#include <QDialog>
#include <QListWidget>
#include <QSettings>

#include "compute/formats/lecture_json.hpp"
#include "compute/model/lesson.hpp"

namespace speedlab {

/// Strings lessons together. It remembers the last lecture, and opens and saves others.
class LectureDialog : public QDialog {
 public:
  LectureDialog(QWidget* parent, QSettings& settings, std::vector<Lesson> built_in);

  /// The ticked lessons, in order.
  [[nodiscard]] Lecture lecture() const;

  void done(int result) override;

 private:
  void show_lecture(const Lecture& lecture);
  void add_row(const std::string& lesson, bool is_ticked);
  void move_row(int by);
  QLayout* make_tools();

  QSettings& settings_;
  std::vector<Lesson> built_in_;
  QListWidget* rows_ = new QListWidget;
};

}  // namespace speedlab
