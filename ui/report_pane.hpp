#pragma once

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QTabWidget>

#include <memory>

#include "ui/charts/bar_row.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/results_view.hpp"

namespace speedlab {

/// The right side of the window: a report's chart, its findings and its table.
class ReportPane : public QSplitter {
  Q_OBJECT

 public:
  ReportPane();

  void show_welcome(const Machine& machine);
  void show_report(std::shared_ptr<const Report> report);
  void set_time_axis(TimeAxis axis);

  /// Puts a button beside the tabs.
  void add_tool(QWidget* tool) { tools_->addWidget(tool); }

  /// Null on the first screen.
  [[nodiscard]] const Report* report() const { return report_.get(); }
  [[nodiscard]] const Chart& chart() const { return times_->chart(); }

 private:
  void show_page();

  std::shared_ptr<const Report> report_;
  std::vector<Page> pages_;
  TimeAxis axis_ = TimeAxis::linear;

  QTabWidget* tabs_ = new QTabWidget;
  QHBoxLayout* tools_ = new QHBoxLayout;
  QComboBox* page_box_;
  ChartView* times_ = new ChartView("Times");
  QWidget* details_ = new QWidget;
  QLabel* findings_;
  ResultsView* table_ = new ResultsView;
};

}  // namespace speedlab
