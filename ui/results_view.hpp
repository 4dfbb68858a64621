#pragma once

#include <QTableView>

#include <memory>

#include "compute/core/report.hpp"

namespace speedlab {

class ResultsModel;

/// The table under the chart: a row for each result.
class ResultsView : public QTableView {
 public:
  ResultsView();

  void show_report(std::shared_ptr<const Report> report);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void fit_columns();

  ResultsModel* model_;
};

}  // namespace speedlab
