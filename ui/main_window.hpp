#pragma once

#include <QMainWindow>
#include <QPushButton>
#include <QSettings>
#include <QTimer>

#include "ui/export_actions.hpp"
#include "ui/form/plan_form.hpp"
#include "ui/report_pane.hpp"
#include "ui/run_controller.hpp"

namespace speedlab {

/// Joins the form, the background run and the report's views.
class MainWindow : public QMainWindow {
 public:
  /// The settings must outlive the window.
  explicit MainWindow(QSettings& settings);

  void show_plan(const Plan& plan) { form_->show_plan(plan); }

  /// Runs the form's plan, unless a run is under way or the form has an error.
  void run();

  [[nodiscard]] const RunController& controller() const { return controller_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QWidget* make_side();
  void make_menus();
  void order_tabs();
  void show_running(bool running);
  void show_run();

  QSettings& settings_;
  RunController controller_;
  PlanForm* form_;
  QPushButton* run_button_ = new QPushButton;
  ReportPane* pane_ = new ReportPane;
  ExportActions* exports_ = nullptr;
  QAction* run_action_ = nullptr;
  QAction* cancel_action_ = nullptr;
  QTimer refresh_;
};

/// Sets the style, font, icon and names that every Speedlab window needs.
void set_up_application();

}  // namespace speedlab
