#pragma once

#include <QColor>
#include <QFont>
#include <QRectF>
#include <QString>

#include <functional>
#include <vector>

#include "compute/analysis/explanation.hpp"
#include "ui/common/theme.hpp"

class QCPAxis;
class QCPAxisRect;
class QCPLayoutInset;
class QCPPainter;
class QCustomPlot;

namespace speedlab {

struct TextStyle {
  double size = 1;  ///< In ems.
  QColor colour;
  bool bold = false;
  bool code = false;
};

/// Where a chart is seen, which decides how much of its explanation it carries.
enum class Venue {
  window,     ///< The headline. The rest is in a label below it.
  projector,  ///< Also the question and the warnings, in larger text.
  picture     ///< Also the question, the warnings and the first few lines.
};

/// Text as it was placed. Tests use it to find clipped or overlapping words.
struct PlacedText {
  QRectF box;
  QString text;
  QFont font;
  QColor colour;
  int alignment = 0;
};

/// A box beside a bar that the chart has left empty, for a control of the window's.
struct BarRoom {
  QRectF box;
  Job job;
  std::string label;
};

/// Paints a small figure, such as a legend's sample, into a box.
using Drawing = std::function<void(QCPPainter&, const QRectF&)>;

/// A QCustomPlot that a chart fills from scratch, at a known size in pixels. Every length comes
/// from the em, the size of ordinary text, so one drawing serves a small window and a 4K picture.
class Canvas {
 public:
  /// Empties `plot`, which must outlive the canvas. `least_em` keeps text on a screen legible.
  Canvas(QCustomPlot& plot, QSize size, Theme theme, double least_em);

  [[nodiscard]] QCustomPlot& plot() const { return plot_; }
  [[nodiscard]] const Theme& theme() const { return theme_; }
  [[nodiscard]] double em() const { return em_; }

  /// Chooses the largest em at which `content_height`, in pixels at the present em, fits between
  /// the captions. Draws those, and returns the area left. That may reach past the canvas's end, in
  /// which case needed_height() says so. Content that cannot wrap gives its `content_width` too.
  QRectF frame(Captions captions, const std::function<double(double width)>& content_height,
               const std::function<double()>& content_width = nullptr);

  // Call these before frame().
  void set_venue(Venue venue) { venue_ = venue; }
  /// Shows only so many of the chart's parts. The explanation waits for all, and its room is kept
  /// free.
  void reveal_only(std::optional<int> parts) { revealed_ = parts; }
  void explain(Explanation explanation) { explanation_ = std::move(explanation); }
  void keep_room_beside_bars(std::function<double(const Canvas&, const Bar&)> width) {
    room_width_ = std::move(width);
  }

  /// Its width, which is 0 for a bar that gets none.
  [[nodiscard]] double room_beside(const Bar& bar) const {
    return room_width_ ? room_width_(*this, bar) : 0;
  }
  /// The room starts at that point, and is centred on its height.
  void leave_room(const Bar& bar, QPointF start);
  [[nodiscard]] const std::vector<BarRoom>& bar_rooms() const { return bar_rooms_; }

  [[nodiscard]] Venue venue() const { return venue_; }
  [[nodiscard]] bool reveals_all_of(int parts) const { return revealed_.value_or(parts) >= parts; }

  /// Counts one more part that a class may guess, such as a bar, and says whether to draw it.
  bool reveal_next();
  [[nodiscard]] int parts() const { return parts_; }

  /// Writes the explanation. Call it once the chart is drawn.
  void finish();
  [[nodiscard]] int needed_height() const { return needed_height_; }

  [[nodiscard]] double width_of(const QString& text, const TextStyle& style) const;
  [[nodiscard]] double height_of(const QString& text, const TextStyle& style, double width) const;

  /// Wraps the text within the box's width, and returns the area that it covers.
  QRectF write(const QRectF& box, const QString& text, const TextStyle& style,
               Qt::Alignment alignment = Qt::AlignLeft | Qt::AlignVCenter);

  /// Axes round `area`, styled and with their tick labels outside it.
  QCPAxisRect* add_axes(const QRectF& area);

  void paint(const QRectF& box, Drawing drawing) {
    drawings_->emplace_back(box, std::move(drawing));
  }

  /// The wheel zooms these axes and a drag moves them.
  void allow_zoom(QCPAxisRect& axes, Qt::Orientations directions);

  /// The area is asked for at each hover, so that it can follow a zoom.
  void add_tooltip(std::function<QRectF()> area, const std::vector<std::string>& lines);
  [[nodiscard]] QString tooltip_at(QPointF position) const;

  [[nodiscard]] const std::vector<PlacedText>& texts() const { return *texts_; }

  [[nodiscard]] QFont font_of(const TextStyle& style) const;

 private:
  [[nodiscard]] TextStyle headline_style() const;
  [[nodiscard]] QString shown_lines() const;
  [[nodiscard]] QString shown_warnings() const;
  /// Breaks a list only between its items, where they fit on a line.
  [[nodiscard]] QString wrapped_at_dots(const QString& list, const TextStyle& style,
                                        double width) const;

  QCustomPlot& plot_;
  QSize size_;
  Theme theme_;
  double least_em_;
  double em_;
  int needed_height_ = 0;
  Venue venue_ = Venue::window;
  std::optional<int> revealed_;
  Explanation explanation_;
  QRectF headline_area_;
  QRectF lines_area_;
  int parts_ = 0;
  std::function<double(const Canvas&, const Bar&)> room_width_;
  std::vector<BarRoom> bar_rooms_;
  QCPLayoutInset* areas_;
  std::vector<PlacedText>* texts_;
  std::vector<std::pair<QRectF, Drawing>>* drawings_;
  std::vector<std::pair<std::function<QRectF()>, QString>> tooltips_;
};

/// A drawing that holds its own data.
using Chart = std::function<void(Canvas&)>;

}  // namespace speedlab
