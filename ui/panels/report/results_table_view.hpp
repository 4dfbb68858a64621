#pragma once

#include <QTableView>

#include <memory>

#include "compute/model/report.hpp"

namespace speedlab {

class ResultsModel;

/// The table under the chart: a row for each result.
class ResultsTableView : public QTableView {
 public:
  ResultsTableView();

  void show_report(std::shared_ptr<const Report> report);

 protected:
  /// Ctrl+C copies the table, or the selected rows where there are several.
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void fit_columns();

  ResultsModel* model_;
};

/// Puts the results on the clipboard for a spreadsheet, with headers: those in `rows`, or else all.
void copy_results(const Report& report, const std::vector<int>& rows = {});

}  // namespace speedlab
