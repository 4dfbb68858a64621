#pragma once

#include <QLabel>

#include "ui/charts/chart_view.hpp"
#include "ui/panels/report/report_pane.hpp"

namespace speedlab {

/// The pane's chart alone on a full screen, under the lesson's question and over its finding. Its
/// bars can be hidden, and then appear one at a time. From the Code tab, it shows the code instead.
class Projector : public QWidget {
  Q_OBJECT

 public:
  Projector(const ShownReport& shown, ReportPane& pane, QWidget* parent);

  /// A chart of the caller's `own` takes the place of the pane's, and is neither turned nor run.
  void open(bool hide_bars, Chart own = nullptr);

 Q_SIGNALS:
  void run_wanted();

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  /// Leaves the Tab key to keyPressEvent().
  bool focusNextPrevChild(bool /*next*/) override { return false; }

 private:
  void step(int by);
  void draw();
  [[nodiscard]] bool shows_code() const { return !own_ && pane_.view() == View::code; }
  [[nodiscard]] bool is_waiting() const;

  const ShownReport& shown_;
  ReportPane& pane_;
  ChartView* chart_ = new ChartView("Projector");
  CodeComparison* code_ = new CodeComparison(CodeComparison::Place::projector);
  QLabel* keys_;
  Chart own_;
  std::optional<int> revealed_;  ///< Empty shows everything.
  int parts_ = 0;
};

}  // namespace speedlab
