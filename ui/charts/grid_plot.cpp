#include "ui/charts/grid_plot.hpp"

#include <qcustomplot.h>

#include <algorithm>
#include <span>

#include "compute/analysis/call_words.hpp"
#include "compute/model/verdict.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

// In ems.
constexpr double grid_number_size = 0.88;
constexpr double grid_line = 1.2;
constexpr double marked_grid_line = 1.4;  // Many frames need more room than one.
constexpr double grid_title_room = 1.55;

QString grid_number(const Grid::Cell& cell) { return qt(cell.text).replace('-', u'−'); }

/// A cell that was never set has a dotted frame, so that it differs by more than its colour.
void frame_cells(Canvas& canvas, const QRectF& area, const QColor& colour,
                 Qt::PenStyle style = Qt::SolidLine) {
  canvas.paint(
      area, [pen = QPen(colour, canvas.em() / 10, style)](QCPPainter& painter, const QRectF& box) {
        painter.setPen(pen);
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(box);
      });
}

Range all_columns(const Grid& grid) { return {0, std::ssize(grid.cells.front())}; }

/// An input, or an output with what was wanted of it. Pieces of those two stay together.
void add_grid_pieces(Canvas& canvas, std::span<const Grid> grids, double width,
                     std::vector<GridPainter>& pieces) {
  const Index columns = all_columns(grids.front()).end;
  Index fitting = columns;
  for (const Grid& grid : grids)
    fitting = std::min(fitting, GridPainter(canvas, grid, all_columns(grid)).columns_within(width));
  const Index each = divide_up(columns, divide_up(columns, fitting));
  for (Index first = 0; first < columns; first += each) {
    for (const Grid& grid : grids)
      pieces.emplace_back(canvas, grid, Range{first, std::min(first + each, columns)});
  }
}

}  // namespace

GridPainter::GridPainter(Canvas& canvas, const Grid& grid, const std::string& title)
    : canvas_(canvas), grid_(grid), title_(qt(title)), columns_(all_columns(grid)) {
  double widest = 0;
  for (const std::vector<Grid::Cell>& row : grid.cells) {
    for (const Grid::Cell& cell : row)
      widest = std::max(widest, canvas.width_of(grid_number(cell), {grid_number_size, {}, true}));
  }
  cell_ = {widest + 0.5 * canvas.em(), grid_line * canvas.em()};
}

GridPainter::GridPainter(Canvas& canvas, const Grid& grid, Range columns)
    : GridPainter(canvas, grid, grid_title(grid)) {
  extent_ = qt(grid_extent(grid));
  has_indices_ = true;
  const auto width_of = [&](const std::string& index) {
    return index.empty() ? 0
                         : canvas.width_of(qt(index), {grid_number_size, {}}) + 0.3 * canvas.em();
  };
  cell_ = {std::max(cell_.width(), width_of(column_heading(grid, columns_.end - 1))),
           marked_grid_line * canvas.em()};
  margin_ = width_of(row_heading(grid, std::ssize(grid.cells) - 1));
  columns_ = columns;
}

Index GridPainter::columns_within(double width) const {
  return std::max<Index>(static_cast<Index>((width - margin_ - 0.5 * canvas_.em()) / cell_.width()),
                         1);
}

QSizeF GridPainter::size() const {
  const double em = canvas_.em();
  const double extent =
      extent_.isEmpty() ? 0 : 0.5 * em + canvas_.width_of(extent_, {grid_number_size, {}});
  const auto lines = static_cast<double>(grid_.cells.size() + (has_indices_ ? 1 : 0));
  return {std::max(margin_ + static_cast<double>(columns_.size()) * cell_.width() + 0.5 * em,
                   canvas_.width_of(title_, {1, {}, true}) + extent),
          (grid_title_room + 0.55) * em + lines * cell_.height()};
}

void GridPainter::draw(QPointF corner) const {
  constexpr Qt::Alignment right = Qt::AlignRight | Qt::AlignVCenter;
  const double em = canvas_.em();
  const TextStyle bold{1, canvas_.theme().ink, true};
  const TextStyle faint{grid_number_size, canvas_.theme().faint_ink};
  const QRectF heading(corner, QSizeF(size().width(), 1.4 * em));
  canvas_.write(heading, title_, bold);
  canvas_.write(heading.adjusted(canvas_.width_of(title_, bold) + 0.5 * em, 0, 0, 0), extent_,
                faint);

  const QPointF origin =
      corner + QPointF(margin_, grid_title_room * em + (has_indices_ ? cell_.height() : 0));
  const auto spot = [&](Index row, Index column) {
    return QRectF(origin + QPointF(static_cast<double>(column - columns_.begin) * cell_.width(),
                                   static_cast<double>(row) * cell_.height()),
                  cell_);
  };
  const Index rows = std::ssize(grid_.cells);
  const QRectF all = spot(0, columns_.begin).united(spot(rows - 1, columns_.end - 1));
  frame_cells(canvas_, all.adjusted(0, -0.1 * em, 0.5 * em, 0.1 * em), canvas_.theme().rule);
  for (Index column = columns_.begin; has_indices_ && column < columns_.end; ++column)
    canvas_.write(spot(-1, column), qt(column_heading(grid_, column)), faint, right);
  for (Index row = 0; row < rows; ++row) {
    if (has_indices_) {
      canvas_.write({corner.x(), spot(row, 0).top(), margin_ - 0.25 * em, cell_.height()},
                    qt(row_heading(grid_, row)), faint, right);
    }
    const Index end = std::min<Index>(columns_.end, std::ssize(grid_.cells[row]));
    for (Index column = columns_.begin; column < end; ++column)
      draw_cell(grid_.cells[row][column], spot(row, column));
  }
}

void GridPainter::draw_cell(const Grid::Cell& cell, const QRectF& spot) const {
  const Theme& theme = canvas_.theme();
  const bool is_marked = cell.mark != Grid::Mark::none;
  if (is_marked) {
    frame_cells(canvas_, spot.translated(0.25 * canvas_.em(), 0), theme.bad,
                cell.mark == Grid::Mark::wrong ? Qt::SolidLine : Qt::DotLine);
  }
  canvas_.write(spot, grid_number(cell),
                {grid_number_size, is_marked ? theme.bad : theme.ink, is_marked},
                Qt::AlignRight | Qt::AlignVCenter);
}

QRectF BoxFlow::place(QSizeF size) {
  if (next_.x() > area_.left() && next_.x() + size.width() > area_.right())
    next_ = {area_.left(), bottom_};
  const QRectF box(next_, size);
  next_.rx() += size.width() + gap_;
  bottom_ = std::max(bottom_, box.bottom());
  return box;
}

void flow_grids(Canvas& canvas, const std::vector<Grid>& grids, double width, BoxFlow& flow,
                bool is_drawing) {
  std::vector<GridPainter> inputs;
  std::vector<GridPainter> outputs;
  for (std::span<const Grid> left = grids; !left.empty();) {
    const bool is_pair = left.size() > 1 && left[1].content == Grid::Content::wanted &&
                         all_columns(left[1]).end == all_columns(left[0]).end;
    add_grid_pieces(canvas, left.first(is_pair ? 2 : 1), width, is_pair ? outputs : inputs);
    left = left.subspan(is_pair ? 2 : 1);
  }
  double across = 0;
  for (const auto* pieces : {&inputs, &outputs}) {
    for (const GridPainter& piece : *pieces) across += piece.size().width() + flow.gap();
  }
  if (across - flow.gap() > width) inputs.swap(outputs);
  for (const auto* pieces : {&inputs, &outputs}) {
    for (const GridPainter& piece : *pieces) {
      const QRectF box = flow.place(piece.size());
      if (is_drawing) piece.draw(box.topLeft());
    }
  }
}

Chart plot_call(const ShownCall& call, const std::string& title, const std::string& words) {
  std::string legend = has_mark(call, Grid::Mark::wrong) ? "A framed number is wrong." : "";
  if (has_mark(call, Grid::Mark::unwritten)) add_sentence(legend, "A cell with ? was never set.");
  return [grids = call.grids, title, words = qt(words), legend](Canvas& canvas) {
    const TextStyle plain{1, canvas.theme().ink};
    const auto lay_out = [&](const QRectF& area, bool is_drawing) {
      const double above = canvas.height_of(words, plain, area.width()) + 0.5 * canvas.em();
      if (is_drawing) canvas.write(area, words, plain, Qt::AlignLeft | Qt::AlignTop);
      BoxFlow flow(area.adjusted(0, above, 0, 0), canvas.em());
      flow_grids(canvas, grids, area.width(), flow, is_drawing);
      return flow.bottom() - area.top();
    };
    const Captions captions{canvas.venue() == Venue::window ? "" : title, "", legend};
    lay_out(canvas.frame(captions, [&](double width) { return lay_out({0, 0, width, 0}, false); }),
            true);
  };
}

}  // namespace speedlab
