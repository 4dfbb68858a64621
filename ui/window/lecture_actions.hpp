#pragma once

#include "ui/panels/lessons/lecture_hall.hpp"
#include "ui/window/lesson_actions.hpp"

namespace speedlab {

/// Starts lectures, and gets each lesson its results: a run, or its recording where there is no
/// GPU.
class LectureActions : public QObject {
  Q_OBJECT

 public:
  LectureActions(RunController& controller, ShownReport& shown, LessonActions& lessons,
                 QWidget& window, QSettings& settings);
  LectureActions(const LectureActions&) = delete;
  LectureActions& operator=(const LectureActions&) = delete;
  ~LectureActions() override { delete hall_; }

  void fill_menu(QMenu& menu);
  [[nodiscard]] QAction& give_action() const { return *give_; }

  /// Throws InputError for a lesson that cannot be opened, before any is shown.
  void give(const std::vector<std::string>& lecture);
  void give_lessons(std::vector<Lesson> lessons);

  /// The lesson under way, with the form and any results as they are. False if there is none.
  bool present();

  void close() { hall_->close(); }

 Q_SIGNALS:
  void run_wanted();

 private:
  void fetch_results();
  void run_when_idle();

  RunController& controller_;
  ShownReport& shown_;
  LessonActions& lessons_;
  QWidget& window_;
  QSettings& settings_;
  LectureHall* hall_;
  QAction* give_ = new QAction("Give a &Lecture…", &window_);
  QMetaObject::Connection waiting_;  ///< For the machine, or for the end of an earlier run.
};

}  // namespace speedlab
