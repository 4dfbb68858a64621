// Arrays as grids of numbers, with the wrong cells marked.
#pragma once

#include "compute/model/shown_call.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

/// Measures and draws one grid below its title, at the canvas's present em.
class GridPainter {
 public:
  /// A square of numbers alone. The grid must outlive it.
  GridPainter(Canvas& canvas, const Grid& grid, const std::string& title);
  /// Some of its columns, with their indices.
  GridPainter(Canvas& canvas, const Grid& grid, Range columns);

  [[nodiscard]] QSizeF size() const;
  [[nodiscard]] Index columns_within(double width) const;
  void draw(QPointF corner) const;

 private:
  void draw_cell(const Grid::Cell& cell, const QRectF& spot) const;

  Canvas& canvas_;
  const Grid& grid_;
  QString title_;
  QString extent_;
  Range columns_;
  bool has_indices_ = false;
  QSizeF cell_;
  double margin_ = 0;  ///< For the rows' indices.
};

/// Places boxes as words are placed in a paragraph.
class BoxFlow {
 public:
  BoxFlow(const QRectF& area, double gap)
      : area_(area), gap_(gap), next_(area.topLeft()), bottom_(area.top()) {}

  QRectF place(QSizeF size);
  [[nodiscard]] double gap() const { return gap_; }
  [[nodiscard]] double bottom() const { return bottom_; }

 private:
  QRectF area_;
  double gap_;
  QPointF next_;
  double bottom_;
};

/// Places a call's grids, and draws them if it `is_drawing`. Where they take several rows, the
/// outputs come first. A grid that is too wide is drawn in pieces.
void flow_grids(Canvas& canvas, const std::vector<Grid>& grids, double width, BoxFlow& flow,
                bool is_drawing);

/// The grids of a call that has some, below `words`.
Chart plot_call(const ShownCall& call, const std::string& title, const std::string& words);

}  // namespace speedlab
