// Diagrams of which cells of a matrix the threads touch.
#include <algorithm>

#include "ui/charts/diagrams.hpp"
#include "ui/charts/picture_plot.hpp"

namespace speedlab {
namespace {

/// The largest square cells that fit in a room, in its middle.
class SquareCells {
 public:
  SquareCells(const QRectF& room, int columns, int rows)
      : side_(std::min(room.width() / columns, room.height() / rows)),
        origin_(room.center() - QPointF(columns, rows) * side_ / 2) {}

  [[nodiscard]] QRectF at(int column, int row, int columns = 1, int rows = 1) const {
    return {origin_ + QPointF(column, row) * side_, QSizeF(columns, rows) * side_};
  }

 private:
  double side_;
  QPointF origin_;
};

/// The side of the matrices, and the threads and the banks of the warp that is drawn. Eight floats
/// are one sector.
constexpr int drawn_side = 8;
constexpr int drawn_column = 2;

void draw_sectors(const Sketch& sketch) {
  const SquareCells cells(sketch.area(), drawn_side, drawn_side);
  sketch.grid(cells.at(0, 0, drawn_side, drawn_side), drawn_side, drawn_side);
  for (int row = 0; row < drawn_side; ++row) {
    sketch.cell(cells.at(drawn_column, row), "", Tone::bad);
    sketch.ring(cells.at(0, row, drawn_side), Tone::plain);
  }
}

/// Each cell shows its bank, which follows from its place in rows of this length.
void draw_banks(const Sketch& sketch, int row_length) {
  const SquareCells cells(sketch.area(), row_length, drawn_side);
  const Tone read = row_length == drawn_side ? Tone::bad : Tone::good;
  for (int row = 0; row < drawn_side; ++row) {
    for (int column = 0; column < drawn_side; ++column) {
      sketch.cell(cells.at(column, row), QString::number((row * row_length + column) % drawn_side),
                  column == drawn_column ? read : Tone::faint);
    }
  }
  sketch.wash(cells.at(drawn_side, 0, row_length - drawn_side, drawn_side), Tone::faint);
}

constexpr int drawn_tile = drawn_side / 2;

/// A × B = C, with what a square of `side` × `side` threads reads and writes.
void draw_product(const Sketch& sketch, int side) {
  constexpr int gap = 2;
  constexpr int of_b = drawn_side + gap;
  constexpr int of_c = 2 * of_b;
  const double line = 1.3 * sketch.em();
  const SquareCells cells(sketch.area().adjusted(0, 0, 0, -line), of_c + drawn_side, drawn_side);
  for (const auto& [left, name] : {std::pair(0, "A"), std::pair(of_b, "B"), std::pair(of_c, "C")}) {
    const QRectF matrix = cells.at(left, 0, drawn_side, drawn_side);
    sketch.grid(matrix, drawn_side, drawn_side);
    sketch.words({matrix.bottomLeft() + QPointF(0, 2), QSizeF(matrix.width(), line)}, name,
                 Tone::plain);
  }
  sketch.words(cells.at(drawn_side, 0, gap, drawn_side), "×", Tone::plain);
  sketch.words(cells.at(of_c - gap, 0, gap, drawn_side), "=", Tone::plain);
  const Tone tone = side == 1 ? Tone::bad : Tone::good;
  sketch.wash(cells.at(0, drawn_tile, drawn_side, side), tone);
  sketch.wash(cells.at(of_b + drawn_tile, 0, side, drawn_side), tone);
  for (const auto& [box, fill] :
       {std::pair(cells.at(0, drawn_tile, side, side), tone),
        std::pair(cells.at(of_b + drawn_tile, 0, side, side), tone),
        std::pair(cells.at(of_c + drawn_tile, drawn_tile, side, side), Tone::active)}) {
    sketch.cell(box, "", fill);
    if (side > 1) sketch.grid(box, side, side);
  }
  sketch.ring(cells.at(of_c + drawn_tile, drawn_tile, drawn_tile, drawn_tile), Tone::plain);
}

/// A tile among its neighbours, and the 5 × 5 pixels that its corner needs.
void draw_halo(const Sketch& sketch, bool is_loaded) {
  constexpr int reach = 2;
  constexpr int corner = reach + 1;
  constexpr int whole = drawn_side + 2 * corner;
  constexpr int stencil = 2 * reach + 1;
  const SquareCells cells(sketch.area(), whole, whole);
  const QRectF tile = cells.at(corner, corner, drawn_side, drawn_side);
  if (is_loaded) {
    sketch.wash(cells.at(1, 1, drawn_side + 2 * reach, drawn_side + 2 * reach), Tone::good);
  } else {
    sketch.cell(cells.at(1, 1, stencil, reach), "", Tone::bad);
    sketch.cell(cells.at(1, 1, reach, stencil), "", Tone::bad);
  }
  sketch.wash(tile, Tone::active);
  sketch.cell(cells.at(corner, corner), "", Tone::active);
  sketch.grid(cells.at(0, 0, whole, whole), whole, whole);
  sketch.ring(tile, Tone::active);
  sketch.ring(cells.at(1, 1, stencil, stencil), Tone::plain);
}

}  // namespace

DiagramPanes banks_diagram() {
  return {
      10.6,
      {{"Down a column",
        "Each row is a sector. Eight threads write to eight sectors, where one would do.",
        draw_sectors},
       {"A tile",
        "Drawn with 8 of the 32 banks. A column lies in one bank, so its threads take turns.",
        [](const Sketch& sketch) { draw_banks(sketch, drawn_side); }},
       {"A padded tile", "Each row starts one bank further on, so a column is read in one pass.",
        [](const Sketch& sketch) { draw_banks(sketch, drawn_side + 1); }}},
      true};
}

DiagramPanes tiles_diagram() {
  constexpr int threads = drawn_tile * drawn_tile;
  return {7,
          {{"Textbook: each thread for itself",
            QString("A thread reads a row and a column. This block of %1 fetches %2 values from "
                    "global memory.")
                .arg(threads)
                .arg(threads * 2 * drawn_side),
            [](const Sketch& sketch) { draw_product(sketch, 1); }},
           {"Tiles: the block shares what it fetches",
            QString("It loads two tiles into shared memory, uses them, and moves on. That fetches "
                    "only %1 values.")
                .arg(drawn_tile * 2 * drawn_side),
            [](const Sketch& sketch) { draw_product(sketch, drawn_tile); }}}};
}

DiagramPanes halo_diagram(const LessonPicture& picture) {
  DiagramPanes diagram{
      10,
      {{"A tile alone", "Its corner needs 5 × 5 pixels, and the block did not load 16 of them.",
        [](const Sketch& sketch) { draw_halo(sketch, false); }},
       {"With a halo", "The block also loads two more pixels on every side.",
        [](const Sketch& sketch) { draw_halo(sketch, true); }}},
      true};
  const auto wrong = std::ranges::find_if(picture.bars, [](const Bar& bar) {
    return bar.result.status() == Status::wrong && !bar.result.pictures.empty() &&
           !bar.result.pictures.back().pixels.empty();
  });
  if (wrong != picture.bars.end()) {
    diagram.panes.insert(diagram.panes.begin(),
                         {"The result", "The wrong pixels are marked in colour.",
                          [result = wrong->result.pictures.back()](const Sketch& sketch) {
                            draw_picture(sketch.canvas(), result, {}, sketch.area());
                          }});
  }
  return diagram;
}

}  // namespace speedlab
