#pragma once

#include "compute/analysis/sweep.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

/// Names lone points in a column beside their graph, in the order of their heights. Points may
/// overlap, and their names may not.
class PointLabels {
 public:
  /// Takes the graph's curves of the kind `point`. The graph must outlive it.
  explicit PointLabels(const Graph& graph);

  /// Both are 0 for a graph without such points.
  [[nodiscard]] double width(const Canvas& canvas) const;
  [[nodiscard]] double height(const Canvas& canvas) const;

  /// `area` is that of the axes, whose vertical one is logarithmic. The column is on its right.
  void draw(Canvas& canvas, QCPAxisRect& axes, const QRectF& area,
            const std::function<bool(const Curve&)>& is_shown) const;

 private:
  [[nodiscard]] std::vector<double> middles(const Canvas& canvas, const QCPAxis& y,
                                            const QRectF& area) const;

  std::vector<const Curve*> points_;  ///< The highest first.
};

}  // namespace speedlab
