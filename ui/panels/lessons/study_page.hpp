#pragma once

#include <QStackedWidget>
#include <QTabWidget>

#include "ui/charts/exhibit.hpp"
#include "ui/panels/code/code_comparison.hpp"
#include "ui/panels/lessons/study_notes.hpp"
#include "ui/panels/report/chart_tab.hpp"
#include "ui/state/lesson_progress.hpp"
#include "ui/state/run_controller.hpp"

namespace speedlab {

/// One lesson, step by step, for a student alone. It keeps its own results, so reading a lesson
/// disturbs neither the form nor a run.
class StudyPage : public QWidget {
  Q_OBJECT

 public:
  /// `recording` may be null. `is_last` says that no lesson follows.
  StudyPage(Lesson lesson, std::shared_ptr<const Report> recording, bool is_last,
            RunController& controller, LessonProgress& progress);

  [[nodiscard]] const Lesson& lesson() const { return lesson_; }
  /// The results on show. Null before the guess.
  [[nodiscard]] std::shared_ptr<const Report> results() const;
  [[nodiscard]] Exhibit exhibit() const;
  /// Cancels the run, if it is this lesson's.
  void cancel_run();

 Q_SIGNALS:
  void refreshed();
  void course_wanted();
  void next_lesson_wanted();
  /// For as much of the lesson as this machine can run.
  void run_wanted(const speedlab::Lesson& runnable);
  void edit_wanted(const speedlab::Variant& variant);
  void compare_wanted();
  void presentation_wanted();

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  QLayout* make_header();
  QLayout* make_footer();
  void follow_controller();

  void go_to(StudyStep step);
  void focus_onward();
  void go_back();
  void go_on();
  /// Ends the guess, with a run here or else with the recording.
  void reveal(bool run);
  void run_here();
  void show_results(std::shared_ptr<const Report> report);
  void make_answers();
  void fit_code();
  void centre_marked_lines();

  void refresh();
  void refresh_buttons();
  [[nodiscard]] bool runs_by_default() const;
  [[nodiscard]] QString origin() const;
  /// The two plain files that the explanation is most about. A mistake comes last.
  [[nodiscard]] std::vector<const Variant*> compared_variants() const;

  Lesson lesson_;
  std::shared_ptr<const Report> recording_;
  bool is_last_;
  RunController& controller_;
  LessonProgress& progress_;
  WorkloadCode lab_workload_;  ///< For a lesson with a lab, which has no built-in code.
  const WorkloadCode& workload_;
  std::optional<Lesson> runnable_;
  std::shared_ptr<const Report> report_;
  StudyStep step_ = StudyStep::question;
  bool is_running_ = false;  ///< The controller's run is this lesson's.

  QTabBar* steps_ = new QTabBar;
  QStackedWidget* stage_ = new QStackedWidget;
  // These three are made after the guess.
  QTabWidget* answers_ = nullptr;
  ChartTab* chart_ = nullptr;
  CodeComparison* code_ = nullptr;
  StudyNotes* notes_;
  QPushButton* run_ = study_button("study-run", "Run it here", "play-fill");
  QPushButton* recorded_ = study_button("study-recording", "Show the recording", "film");
  QPushButton* skip_ = study_button("study-skip", "I have no idea");
  QPushButton* back_ = study_button("study-back", "Back", "arrow-left");
  QPushButton* edit_ = study_button("study-edit", "Edit this code", "pencil");
  QPushButton* compare_ = study_button("study-compare", "Open in Compare", "bar-chart-line");
  QPushButton* next_ = study_button("study-next", "Next", "arrow-right");
};

}  // namespace speedlab
