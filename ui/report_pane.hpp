#pragma once

#include <QHBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QTabWidget>

#include <memory>

#include "ui/results_view.hpp"
#include "ui/view_tab.hpp"

namespace speedlab {

/// The right side of the window: a report's charts, its findings and its table.
class ReportPane : public QSplitter {
  Q_OBJECT

 public:
  ReportPane();

  void show_welcome(const Machine& machine);
  void show_report(std::shared_ptr<const Report> report);
  void show_view(View view) { tabs_->setCurrentIndex(static_cast<int>(view)); }
  void set_time_axis(TimeAxis axis);

  /// A report to compare with on the Times chart; null for none.
  void set_earlier(std::shared_ptr<const Report> earlier);

  /// Asks for the trace that the Timeline tab lacks, if that tab is open.
  void request_missing_trace();

  /// Puts a button beside the tabs.
  void add_tool(QWidget* tool) { tools_->addWidget(tool); }

  /// Null on the first screen.
  [[nodiscard]] const Report* report() const { return report_.get(); }
  [[nodiscard]] View view() const { return static_cast<View>(tabs_->currentIndex()); }
  [[nodiscard]] const Chart& chart() const { return tab(view()).chart(); }

 Q_SIGNALS:
  void trace_wanted(std::size_t result_index);

 private:
  [[nodiscard]] ViewTab& tab(View view) const;
  void refresh_tab();
  void show_findings();

  std::shared_ptr<const Report> report_;
  std::shared_ptr<const Report> earlier_;
  TimeAxis axis_ = TimeAxis::linear;

  QTabWidget* tabs_ = new QTabWidget;
  QHBoxLayout* tools_ = new QHBoxLayout;
  QWidget* details_ = new QWidget;
  QLabel* findings_;
  ResultsView* table_ = new ResultsView;
};

}  // namespace speedlab
