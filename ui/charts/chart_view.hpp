#pragma once

#include <QScrollArea>

#include <optional>

#include "ui/charts/canvas.hpp"

namespace speedlab {

/// Shows a chart on the screen, redrawn for each size. It scrolls where legible text would not fit.
class ChartView : public QScrollArea {
 public:
  explicit ChartView(const QString& name);

  void show_chart(Chart chart);

  /// Shrinks the text to fit instead.
  void never_scroll() { scrolls_ = false; }
  [[nodiscard]] const Chart& chart() const { return chart_; }

  /// Empty until the view has been shown.
  [[nodiscard]] const std::optional<Canvas>& canvas() const { return canvas_; }

 protected:
  bool viewportEvent(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void redraw();

  QCustomPlot* plot_;
  bool scrolls_ = true;
  Chart chart_;
  std::optional<Canvas> canvas_;
};

}  // namespace speedlab
