#pragma once

#include <QWidget>
#include <optional>

#include "compute/model/report.hpp"

namespace speedlab {

/// Lets the user write a lesson's words, starting from `lesson_text`. Empty after Cancel. `run` is
/// the finished run that the lesson is made from, or null: the lesson may expect what that shows.
std::optional<LessonText> ask_lesson_text(QWidget* parent, const LessonText& lesson_text,
                                          const Report* run,
                                          const std::vector<CodeFile>& own_files);

}  // namespace speedlab
