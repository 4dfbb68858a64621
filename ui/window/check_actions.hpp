#pragma once

#include <QMenu>
#include <QPushButton>
#include <QSettings>

#include "compute/formats/code_text.hpp"
#include "ui/panels/code/code_pages.hpp"
#include "ui/panels/code/debug_panel.hpp"
#include "ui/state/check_run.hpp"
#include "ui/state/run_controller.hpp"

namespace speedlab {

/// Check, and the Debug tab's one call, for the file that the Code place is about.
class CheckActions : public QObject {
 public:
  /// `prepare` saves the files, and is false if that fails. `plan` is that of the file's workload.
  CheckActions(RunController& controller, OpenFiles& files, CodePages& pages, DebugPanel& debug,
               QSettings& settings, std::function<bool()> prepare, std::function<Plan()> plan);

  void add_to(QMenu& menu);
  /// It does nothing while a check is under way.
  void check();
  [[nodiscard]] CheckRun& run() { return run_; }
  /// The caller gives them a place, and owns them from then on.
  [[nodiscard]] QList<QWidget*> buttons() const { return {input_button_, button_}; }

 private:
  void connect_debug();
  void check_or_cancel(bool is_one_call = false);
  void ask_for_input();
  void show_report(const CheckReport& report);
  void show_state();

  RunController& controller_;
  OpenFiles& files_;
  CodePages& pages_;
  DebugPanel& debug_;
  QSettings& settings_;
  std::function<bool()> prepare_;
  std::function<Plan()> plan_;
  QAction* action_;
  QPushButton* button_ = new QPushButton;
  QPushButton* input_button_ = new QPushButton;
  LoadedProgram program_;  ///< That is being checked.
  QString checked_file_;   ///< The path of its file that was on show.
  QString called_file_;    ///< Its path, while only one call of it is being made.
  CheckRun run_;
};

}  // namespace speedlab
