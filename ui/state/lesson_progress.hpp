#pragma once

#include <QSettings>

#include "compute/model/lesson.hpp"

namespace speedlab {

/// Which lessons a student has finished, and what they guessed. The settings keep both.
class LessonProgress {
 public:
  explicit LessonProgress(QSettings& settings) : settings_(settings) {}

  [[nodiscard]] bool is_done(const Lesson& lesson) const;
  void mark_done(const Lesson& lesson);

  /// Empty before the first guess.
  [[nodiscard]] QString guess(const Lesson& lesson) const;
  void keep_guess(const Lesson& lesson, const QString& guess);

  void forget_all();

 private:
  QSettings& settings_;
};

}  // namespace speedlab
