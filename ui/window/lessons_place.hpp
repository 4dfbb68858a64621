#pragma once

#include "ui/charts/exhibit.hpp"
#include "ui/state/lesson_progress.hpp"
#include "ui/window/code_actions.hpp"
#include "ui/window/lecture_actions.hpp"
#include "ui/window/lesson_actions.hpp"
#include "ui/window/window_parts.hpp"

namespace speedlab {

class CoursePage;
class StudyPage;

/// The course by week, and one lesson step by step. Each page is made when it is first shown.
class LessonsPlace : public QObject {
  Q_OBJECT

 public:
  LessonsPlace(const WindowParts& parts, LessonActions& lessons, LectureActions& lectures,
               CodeActions& code);

  /// The lesson's picture, or its question before the guess. Nothing while another place is shown.
  [[nodiscard]] std::optional<Exhibit> exhibit() const;

 Q_SIGNALS:
  void exhibit_changed();

 private:
  void show_course();
  void study(const Lesson& lesson);
  void study_built_in(const std::string& name);
  void close_lesson();
  /// Null, after a message if its file is faulty, where the lesson has none.
  [[nodiscard]] std::shared_ptr<const Report> recording_of(const Lesson& lesson) const;
  void run(const Lesson& lesson);
  void open_in_compare();

  const WindowParts& parts_;
  LessonActions& lessons_;
  LectureActions& lectures_;
  CodeActions& code_;
  LessonProgress progress_;
  CoursePage* course_ = nullptr;
  StudyPage* page_ = nullptr;
  bool borrows_form_ = false;
};

}  // namespace speedlab
