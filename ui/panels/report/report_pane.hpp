#pragma once

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QTabWidget>
#include <QToolButton>

#include "ui/panels/code/code_tab.hpp"
#include "ui/panels/report/chart_tab.hpp"
#include "ui/panels/report/notes_view.hpp"
#include "ui/panels/report/results_table_view.hpp"
#include "ui/state/shown_report.hpp"

namespace speedlab {

/// A report's charts, its findings and its table.
class ReportPane : public QSplitter {
  Q_OBJECT

 public:
  ReportPane(ShownReport& shown, const Session& session);

  /// Shown until there is a report or a question.
  void show_welcome(const Machine& machine);

  /// The Code tab follows the form, and so does the Data tab until there is a report.
  void show_plan(const Plan& plan, const Machine& machine);
  void show_view(View view) { tabs_->setCurrentIndex(static_cast<int>(view)); }
  [[nodiscard]] static QKeySequence keys_of(View view) {
    return {QString("Ctrl+%1").arg(static_cast<int>(view) + 1)};
  }
  void set_time_axis(TimeAxis axis);
  void show_kernels_alone(bool alone);

  /// Turns from the Code tab, which holds no chart, to Times.
  void leave_code() {
    if (view() == View::code) show_view(View::times);
  }

  void turn_page() { tab(view()).turn_page(); }

  /// Opens or closes the table of results below the chart.
  void show_table(bool shown);

  /// The buttons that export what the pane shows. The caller gives them a place.
  [[nodiscard]] QWidget& tools() const { return *tools_; }
  void add_tool(QWidget* tool) { tools_->layout()->addWidget(tool); }

  /// Puts buttons for the two beside the tabs, in sight only where they change the chart.
  void add_switches(QAction& log_axis, QAction& kernels_alone);

  [[nodiscard]] View view() const { return static_cast<View>(tabs_->currentIndex()); }
  [[nodiscard]] const ExplainedChart& explained() const { return tab(view()).explained(); }
  [[nodiscard]] CodeTab& code() const { return *code_; }
  [[nodiscard]] ChartView& times_view() const { return tab(View::times).chart_view(); }
  [[nodiscard]] ResultsTableView& table() const { return *table_; }

 Q_SIGNALS:
  void redrawn();
  void view_changed();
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
  void offer_switches();
  void offer_fault();
  /// Asks for the trace that the Timeline tab lacks, if that tab is open.
  void request_missing_trace();

  ShownReport& shown_;
  const Catalog& catalog_;
  Plan form_plan_;
  TimeAxis axis_ = TimeAxis::linear;
  bool kernels_alone_ = false;
  bool table_wanted_ = false;

  QTabWidget* tabs_ = new QTabWidget;
  QWidget* tools_ = new QWidget;
  QToolButton* log_axis_ = new QToolButton;
  QToolButton* kernels_ = new QToolButton;
  QWidget* details_ = new QWidget;
  NotesView* notes_ = new NotesView;
  QPushButton* fault_ = new QPushButton;
  CodeTab* code_;
  ResultsTableView* table_ = new ResultsTableView;
};

}  // namespace speedlab
