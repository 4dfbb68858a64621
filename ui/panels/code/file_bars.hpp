#pragma once

#include <QLabel>

#include <memory>

#include "compute/model/report.hpp"
#include "ui/charts/chart_view.hpp"

namespace speedlab {

/// The bars of the run that a file was in, above the reasons for them.
class FileBars : public QWidget {
 public:
  FileBars();

  /// Null before the file has run.
  void show_report(std::shared_ptr<const Report> report);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void draw();

  std::shared_ptr<const Report> report_;
  Report latest_;  ///< Without the earlier attempts, which have a chart of their own.
  ChartView* chart_ = new ChartView("File");
  QLabel* reasons_;
};

}  // namespace speedlab
