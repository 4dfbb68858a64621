#pragma once

#include <QScrollArea>

#include <optional>

#include "ui/charts/canvas.hpp"

namespace speedlab {

class BarLinks;

/// Shows a chart on the screen, redrawn for each size. It scrolls where legible text would not fit.
class ChartView : public QScrollArea {
 public:
  explicit ChartView(const QString& name);

  void show_chart(Chart chart);

  /// Shrinks the text to fit instead.
  void never_scroll() { scrolls_ = false; }
  [[nodiscard]] const Chart& chart() const { return chart_; }

  /// Puts "Why?" beside the bars that `wants` chooses, in this and every later chart.
  BarLinks& add_bar_links(std::function<bool(const Job&)> wants);

  /// Empty until the view has been shown.
  [[nodiscard]] const std::optional<Canvas>& canvas() const { return canvas_; }

 protected:
  bool viewportEvent(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  [[nodiscard]] double least_em() const;

 private:
  void redraw();

  QCustomPlot* plot_;
  BarLinks* links_ = nullptr;
  bool scrolls_ = true;
  Chart chart_;
  std::optional<Canvas> canvas_;
  /// The size and pixel ratio of the drawing. Empty while it is out of date.
  std::optional<std::pair<QSize, double>> drawn_for_;
};

}  // namespace speedlab
