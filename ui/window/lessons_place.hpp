#pragma once

#include "ui/window/code_actions.hpp"
#include "ui/window/lecture_actions.hpp"
#include "ui/window/lesson_actions.hpp"
#include "ui/window/window_parts.hpp"

namespace speedlab {

/// The course by week, and one lesson step by step.
class LessonsPlace : public QObject {
 public:
  LessonsPlace(const WindowParts& parts, LessonActions& lessons, LectureActions& lectures,
               CodeActions& code);

 private:
  const WindowParts& parts_;
};

}  // namespace speedlab
