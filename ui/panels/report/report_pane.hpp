#pragma once

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QTabWidget>

#include "ui/panels/code/code_tab.hpp"
#include "ui/panels/report/chart_tab.hpp"
#include "ui/panels/report/results_table_view.hpp"
#include "ui/state/shown_report.hpp"

namespace speedlab {

/// The right side of the window: a report's charts, its findings and its table.
class ReportPane : public QSplitter {
  Q_OBJECT

 public:
  ReportPane(ShownReport& shown, const Session& session);

  /// Shown until there is a report or a question.
  void show_welcome(const Machine& machine);

  /// The Code tab follows the form, and so does the Data tab until there is a report.
  void show_plan(const Plan& plan, const Machine& machine);
  void show_view(View view) { tabs_->setCurrentIndex(static_cast<int>(view)); }
  void set_time_axis(TimeAxis axis);
  void show_kernels_alone(bool alone);

  /// Turns from the Code tab, which holds no chart, to Times.
  void leave_code() {
    if (view() == View::code) show_view(View::times);
  }

  void turn_page() { tab(view()).turn_page(); }

  /// Puts a button beside the tabs.
  void add_tool(QWidget* tool) { tools_->addWidget(tool); }

  [[nodiscard]] View view() const { return static_cast<View>(tabs_->currentIndex()); }
  [[nodiscard]] const ExplainedChart& explained() const { return tab(view()).explained(); }
  [[nodiscard]] CodeTab& code() const { return *code_; }

 Q_SIGNALS:
  void redrawn();
  /// The user wants to see the file of theirs, or of a lab's, that this job ran.
  void job_wanted(const speedlab::Job& job);

 private:
  /// The Code tab has the chart of Times, for what exports one.
  [[nodiscard]] ChartTab& tab(View view) const;
  void follow_report(ShownReport::Change change);
  void show_question(const LessonText& lesson_text);
  void follow_table();
  void refresh_tab();
  void show_findings();
  /// The first result of the user's code, or of a lab's, that is wrong or failed; or null.
  [[nodiscard]] const Result* first_fault() const;
  /// The findings and the table give way to code that needs their room.
  void fit_details();
  void offer_fault();
  /// Asks for the trace that the Timeline tab lacks, if that tab is open.
  void request_missing_trace();

  ShownReport& shown_;
  const Catalog& catalog_;
  Plan form_plan_;
  TimeAxis axis_ = TimeAxis::linear;
  bool kernels_alone_ = false;

  QTabWidget* tabs_ = new QTabWidget;
  QHBoxLayout* tools_ = new QHBoxLayout;
  QWidget* details_ = new QWidget;
  QLabel* findings_;
  QPushButton* fault_ = new QPushButton;
  CodeTab* code_;
  ResultsTableView* table_ = new ResultsTableView;
};

}  // namespace speedlab
