#pragma once

#include "ui/charts/chart_view.hpp"

namespace speedlab {

/// A chart among text, on a page that scrolls as a whole. It takes the height that its width needs.
class FittedChart : public ChartView {
 public:
  FittedChart(const QString& name, Chart chart);

  [[nodiscard]] int heightForWidth(int width) const override;

 private:
  mutable QSize fitted_;  ///< The latest answer, since a layout asks many times.
};

}  // namespace speedlab
