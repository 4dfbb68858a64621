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
  void open_file(const QString& path);
  void show_recording();

 Q_SIGNALS:
  void presentation_wanted();
  /// `then` is to be called once the chosen machine has answered.
  void machine_wanted(std::function<void()> then);
  void noted(const QString& message);

 private:
  /// The report on show, if it is that; or else null.
  [[nodiscard]] std::shared_ptr<const Report> finished_run_of(Plan plan) const;
  void save_as_lesson();
  void record_all();
  void confirm_recording(const QString& folder);
  void refresh_banner();

  RunController& controller_;
  const Catalog& catalog_;
  ShownReport& shown_;
  PlanForm& form_;
  const ReportPane& pane_;
  QWidget& window_;
  QSettings& settings_;
  LessonList lessons_;
  LessonRecorder recorder_;
  std::optional<Lesson> lesson_;
  LessonBanner* banner_ = new LessonBanner;
  QPushButton* recording_ = banner_->add_button("show-recording", "");
  QPushButton* present_ = banner_->add_button("present", "Present");
  QPushButton* end_ = banner_->add_button("end-lesson", "End lesson");
};

}  // namespace speedlab
