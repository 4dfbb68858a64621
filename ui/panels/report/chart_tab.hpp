#pragma once

#include <QComboBox>

#include "ui/charts/chart_view.hpp"
#include "ui/charts/report_charts.hpp"

namespace speedlab {

/// One view of a report: its chart, under a selector where it has several.
class ChartTab : public QWidget {
  Q_OBJECT

 public:
  ChartTab(View view, const QString& title);

  /// Keeps to the entry that the user chose, if the report has one like it.
  void show_report(std::shared_ptr<const Report> report, const ViewSettings& settings);
  /// Puts a chart of the caller's in the report's place.
  void show_chart(Chart chart);

  /// Turns to the next entry, and from the last to the first.
  void turn_page();

  /// Turns to the entry of that result, if there is one.
  void choose_result(std::size_t result);

  [[nodiscard]] View view() const { return view_; }
  [[nodiscard]] std::optional<std::size_t> shown_result() const;
  [[nodiscard]] ChartView& chart_view() const { return *chart_; }
  [[nodiscard]] const ExplainedChart& explained() const { return explained_; }

 Q_SIGNALS:
  /// The user has turned to another entry.
  void chosen();

 private:
  void choose(int index);
  [[nodiscard]] std::size_t wanted_choice() const;
  void draw();

  View view_;
  QComboBox* selector_;
  ChartView* chart_;
  // The user's choice: a job in any report, or else a position for as long as the plan stays.
  std::optional<Job> wanted_job_;
  std::optional<std::size_t> wanted_position_;
  std::shared_ptr<const Report> report_;
  std::vector<ChartChoice> choices_;
  ExplainedChart explained_;
};

}  // namespace speedlab
