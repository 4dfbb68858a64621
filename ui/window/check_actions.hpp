#pragma once

#include <QMenu>
#include <QSettings>
#include <QToolButton>

#include "compute/formats/code_text.hpp"
#include "ui/panels/code/code_pages.hpp"
#include "ui/panels/form/plan_form.hpp"
#include "ui/state/check_run.hpp"
#include "ui/state/run_controller.hpp"

namespace speedlab {

/// Check, for the file that is on show in the editor.
class CheckActions : public QObject {
 public:
  /// `prepare` saves the files, and is false if that fails.
  CheckActions(RunController& controller, OpenFiles& files, PlanForm& form, CodePages& pages,
               QSettings& settings, std::function<bool()> prepare);

  void add_to(QMenu& menu);

 private:
  void check_or_cancel();
  void ask_for_input();
  void show_report(const CheckReport& report);
  void show_state();

  RunController& controller_;
  OpenFiles& files_;
  PlanForm& form_;
  CodePages& pages_;
  QSettings& settings_;
  std::function<bool()> prepare_;
  QAction* action_;
  QToolButton* input_button_ = new QToolButton;
  LoadedProgram program_;  ///< That is being checked.
  CheckRun run_;
};

}  // namespace speedlab
