// The boxes, arrows and words that the lessons' diagrams are made of.
#pragma once

#include "ui/charts/canvas.hpp"

namespace speedlab {

/// The first two are outlines, and the others are filled.
enum class Tone { plain, faint, active, good, bad };

/// Draws in one area of a canvas. Places are in pixels.
class Sketch {
 public:
  Sketch(Canvas& canvas, const QRectF& area) : canvas_(canvas), area_(area) {}

  [[nodiscard]] Canvas& canvas() const { return canvas_; }
  [[nodiscard]] const QRectF& area() const { return area_; }
  [[nodiscard]] double em() const { return canvas_.em(); }
  [[nodiscard]] QColor colour_of(Tone tone) const;

  /// A box one line high, in the middle of one of so many equal columns. The first row touches the
  /// area's top and the last its bottom. `column` may lie between two.
  [[nodiscard]] QRectF slot(double column, int columns, int row, int rows, double ems_wide) const;

  void cell(const QRectF& box, const QString& text, Tone tone) const;
  /// A pale area, which can hold no text.
  void wash(const QRectF& box, Tone tone) const;
  /// A heavy outline, to mark cells that belong together.
  void ring(const QRectF& box, Tone tone) const;
  /// Square cells, ruled faintly.
  void grid(const QRectF& box, int columns, int rows) const;
  void line(QPointF from, QPointF to, Tone tone) const;
  void arrow(QPointF from, QPointF to, Tone tone) const;
  /// From the bottom of one box to the top of another, leaning so that several heads stay apart.
  void arrow_down(const QRectF& from, const QRectF& to, Tone tone) const;
  void words(const QRectF& box, const QString& text, Tone tone,
             Qt::Alignment alignment = Qt::AlignCenter) const;

 private:
  Canvas& canvas_;
  QRectF area_;
};

/// One of a diagram's cases, which stand side by side.
struct DiagramPane {
  QString title;
  QString caption;
  std::function<void(const Sketch&)> draw;
};

struct DiagramPanes {
  double least_ems = 0;  ///< The height of the drawings, without titles and captions.
  std::vector<DiagramPane> panes{};
  bool gives_answer = false;  ///< It waits until a class has guessed.
};

}  // namespace speedlab
