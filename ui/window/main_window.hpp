#pragma once

#include <QMainWindow>
#include <QSettings>

#include <filesystem>

#include "compute/session/lessons.hpp"
#include "ui/charts/report_charts.hpp"
#include "ui/common/file_dialogs.hpp"
#include "ui/panels/form/plan_form.hpp"
#include "ui/panels/history/history_list.hpp"
#include "ui/panels/machines/run_on_field.hpp"
#include "ui/panels/report/projector.hpp"
#include "ui/panels/report/report_pane.hpp"
#include "ui/state/run_controller.hpp"
#include "ui/state/shown_report.hpp"
#include "ui/window/class_place.hpp"
#include "ui/window/code_actions.hpp"
#include "ui/window/compare_place.hpp"
#include "ui/window/lecture_actions.hpp"
#include "ui/window/lesson_actions.hpp"
#include "ui/window/lessons_place.hpp"
#include "ui/window/report_actions.hpp"
#include "ui/window/why_actions.hpp"

namespace speedlab {

/// Joins the form, the background run, the history and the report's views.
class MainWindow : public QMainWindow, public FileReader {
 public:
  /// The session and the settings must outlive the window. `lessons` are those of the Lessons menu.
  MainWindow(Session& session, QSettings& settings, const std::filesystem::path& history_folder,
             LessonList lessons = built_in_lessons);
  ~MainWindow() override;

  void show_plan(const Plan& plan);
  /// After --backend, OpenCL never takes the place of CUDA.
  void keep_named_backends() { form_->keep_named_backends(); }
  void show_report(Report report);
  void show_lesson(const Lesson& lesson) { lessons_.begin(lesson); }
  void give_lecture(const std::vector<std::string>& lecture) { lectures_.give(lecture); }
  void show_view(View view) {
    places_->show_place(WindowPlace::compare);
    pane_->show_view(view);
  }

  /// Chooses a machine that need not be saved, and calls `then` once that has answered.
  void run_on(const Launcher& launcher, const std::function<void()>& then) {
    run_on_->use(launcher);
    run_on_->when_known(then);
  }

  /// Runs the form's plan, unless a run is under way or the form has an error.
  void run();
  /// The same, but the user's files stay out of it, even those that are ticked.
  void run_without_files();

  /// The files that the program's arguments named.
  void spare(InputFiles inputs) { named_inputs_ = std::move(inputs); }
  [[nodiscard]] InputFiles input_files() const override;

  [[nodiscard]] PlaceBar& places() const { return *places_; }
  [[nodiscard]] CodeActions& code() { return code_; }
  [[nodiscard]] WhyActions& why() { return why_; }

  [[nodiscard]] const RunController& controller() const { return controller_; }
  [[nodiscard]] const ShownReport& shown() const { return shown_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void make_menus();
  void connect_run();
  void connect_history();
  void connect_teaching();
  /// The file in the Code place, or else the form's plan.
  void run_what_is_in_sight();
  void start(bool with_files);
  void run_again(const Report& report);
  void show_running();

  QSettings& settings_;
  RunController controller_;
  HistoryStore store_;
  ShownReport shown_;
  OpenFiles files_;
  RunOnField* run_on_;
  PlanForm* form_;
  HistoryList* history_;
  ReportPane* pane_;
  PlaceBar* places_ = new PlaceBar;
  WindowParts parts_;
  ReportActions reports_;
  LessonActions lessons_;
  LectureActions lectures_;
  CodeActions code_;
  WhyActions why_{parts_, code_, lessons_};
  Projector* projector_ = new Projector(shown_, *pane_, this);
  ComparePlace compare_;
  LessonsPlace course_;
  ClassPlace class_;
  InputFiles named_inputs_;
  QAction* run_action_ = nullptr;
  QAction* cancel_action_ = nullptr;
  bool warned_of_loss_ = false;  ///< Of text that cannot be kept. The next close goes ahead.
  bool trace_next_run_ = false;  ///< The one part of a plan that the form has no field for.
};

/// What is said when a report with code or a lab is to be run again.
inline constexpr const char* stored_code_stays_out =
    "A report's own code is never run again, so only the built-in code runs: to race a file, save "
    "it from the Code place and tick it.";
inline constexpr const char* stored_lab_stays_out =
    "A report's lab is never run again: open the lab's folder, or save its files from the Code "
    "place "
    "and open those.";

/// Sets the style, font, icon and names that every Speedlab window needs.
void set_up_application();

}  // namespace speedlab
