#pragma once

#include <QWidget>
#include <optional>

#include "compute/model/lesson.hpp"

namespace speedlab {

/// Lets the user write a lesson's words, starting from `lesson_text`. Empty after Cancel.
std::optional<LessonText> ask_lesson_text(QWidget* parent, const LessonText& lesson_text);

}  // namespace speedlab
