#pragma once

#include <QMenu>
#include <QSettings>

#include "ui/panels/form/plan_form.hpp"
#include "ui/panels/lessons/lesson_banner.hpp"
#include "ui/panels/report/report_pane.hpp"
#include "ui/state/lesson_recorder.hpp"
#include "ui/state/shown_report.hpp"
#include "ui/window/window_parts.hpp"

namespace speedlab {

/// Makes the lessons for a CPU, which what they leave open follows.
using LessonList = std::function<std::vector<Lesson>(const Catalog&, const CpuInfo&)>;

/// The lesson under way: its menu, its banner, its plan in the form and its recording.
class LessonActions : public QObject {
  Q_OBJECT

 public:
  LessonActions(const WindowParts& parts, LessonList lessons);

  void fill_menu(QMenu& menu);
  [[nodiscard]] LessonBanner& banner() const { return *banner_; }
  [[nodiscard]] const std::optional<Lesson>& lesson() const { return lesson_; }

  /// Cancels any run, fills in the form and asks the question.
  void begin(const Lesson& lesson);
  /// In Compare the lesson fills the form. From any other place it is studied step by step.
  void choose(const Lesson& lesson);
  /// Opens the lesson as the Lessons menu opens its own.
  void open_file(const QString& path);
  void ask_for_file();
  void show_recording();
  /// Where nothing of the lesson's plan can run for lack of a GPU, it shows the recording or offers
  /// another machine, and returns true.
  bool stand_in_for(const Plan& plan);

  /// The built-in lessons, in teaching order, for the machine that plans run on.
  [[nodiscard]] std::vector<Lesson> course() const;
  /// From the user's folder of recordings, if that has one. Throws InputError.
  [[nodiscard]] Report recording_of(const Lesson& lesson) const;
  /// Those of the menu that make and choose recordings.
  [[nodiscard]] const QList<QAction*>& recording_actions() const { return recording_actions_; }

 Q_SIGNALS:
  void presentation_wanted();
  void study_wanted(const speedlab::Lesson& lesson);
  void recordings_changed();
  /// `then` is to be called once the chosen machine has answered.
  void machine_wanted(std::function<void()> then);
  void other_machine_wanted();
  void noted(const QString& message);

 private:
  /// An empty folder stands for the built-in recordings.
  void use_recordings(const QString& folder, const QString& message);
  /// The report on show, if it is that; or else null.
  [[nodiscard]] std::shared_ptr<const Report> finished_run_of(Plan plan) const;
  void save_as_lesson();
  void record_all();
  void confirm_recording(const QString& folder);
  [[nodiscard]] QString way_to_results() const;
  void refresh_banner();

  RunController& controller_;
  const Catalog& catalog_;
  ShownReport& shown_;
  PlanForm& form_;
  const ReportPane& pane_;
  PlaceBar& places_;
  QWidget& window_;
  QSettings& settings_;
  LessonList lessons_;
  LessonRecorder recorder_;
  std::optional<Lesson> lesson_;
  QList<QAction*> recording_actions_;
  LessonBanner* banner_ = new LessonBanner;
  QPushButton* recording_ = banner_->add_button("show-recording", "Show recording");
  QPushButton* elsewhere_ = banner_->add_button("lesson-machine", "Use another machine");
  QPushButton* present_ = banner_->add_button("present", "Present");
  QPushButton* end_ = banner_->add_button("end-lesson", "End lesson");
};

}  // namespace speedlab
