#pragma once

#include <QHBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QTabWidget>

#include <memory>

#include "ui/panels/code/code_tab.hpp"
#include "ui/panels/report/results_table_view.hpp"
#include "ui/panels/report/chart_tab.hpp"

namespace speedlab {

/// The right side of the window: a report's charts, its findings and its table.
class ReportPane : public QSplitter {
  Q_OBJECT

 public:
  ReportPane();

  /// Shown until there is a report.
  void show_welcome(const Machine& machine);

  /// Puts the report away, and shows a lesson's question until the next one comes.
  void show_question(const LessonText& lesson_text);

  /// The Code tab follows the form, and so does the Data tab until there is a report.
  void show_plan(const Plan& plan, const Machine& machine);
  void show_report(std::shared_ptr<const Report> report);
  void show_view(View view) { tabs_->setCurrentIndex(static_cast<int>(view)); }
  void set_time_axis(TimeAxis axis);

  /// A report to compare with on the Times chart; null for none.
  void set_earlier(std::shared_ptr<const Report> earlier);

  /// Asks for the trace that the Timeline tab lacks, if that tab is open.
  void request_missing_trace();

  /// Turns from the Code tab, which holds no chart, to Times.
  void leave_code() {
    if (view() == View::code) show_view(View::times);
  }

  void turn_page() { tab(view()).turn_page(); }

  /// Puts a button beside the tabs.
  void add_tool(QWidget* tool) { tools_->addWidget(tool); }

  /// Null on the first screen.
  [[nodiscard]] const Report* report() const { return report_.get(); }
  [[nodiscard]] View view() const { return static_cast<View>(tabs_->currentIndex()); }
  [[nodiscard]] const Chart& chart() const { return tab(view()).chart(); }
  [[nodiscard]] const std::vector<std::string>& findings() const { return tab(view()).findings(); }
  /// That of the shown report's lesson, if it has one.
  [[nodiscard]] std::string question() const {
    return report_ && report_->lesson_text ? report_->lesson_text->question : "";
  }
  [[nodiscard]] CodeTab& code() const { return *code_; }

 Q_SIGNALS:
  void trace_wanted(std::size_t result_index);
  void redrawn();

 private:
  /// The Code tab has the chart of Times, for what exports one.
  [[nodiscard]] ChartTab& tab(View view) const;
  void follow_table();
  void refresh_tab();
  void show_findings();

  std::shared_ptr<const Report> report_;
  std::shared_ptr<const Report> earlier_;
  TimeAxis axis_ = TimeAxis::linear;

  QTabWidget* tabs_ = new QTabWidget;
  QHBoxLayout* tools_ = new QHBoxLayout;
  QWidget* details_ = new QWidget;
  QLabel* findings_;
  CodeTab* code_ = new CodeTab;
  bool asking_ = false;  ///< A lesson's question stands in place of the welcome.
  ResultsTableView* table_ = new ResultsTableView;
};

}  // namespace speedlab
