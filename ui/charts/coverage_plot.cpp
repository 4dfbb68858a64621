#include "ui/charts/coverage_plot.hpp"

#include <qcustomplot.h>

#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

/// The end of a grid along one direction, in threads.
struct Stretch {
  int per_block = 1;
  int blocks = 1;
  int busy = 1;

  Stretch(Index items, int block, int most_threads) : per_block(block) {
    const Index all_blocks = divide_up(items, block);
    blocks = static_cast<int>(std::min<Index>(all_blocks, std::max(2, most_threads / block)));
    busy = static_cast<int>(items - (all_blocks - blocks) * block);
  }

  [[nodiscard]] int threads() const { return blocks * per_block; }
};

struct GridPicture {
  Stretch across;
  Stretch down;
  Theme theme;
  double line;

  static void rule(QCPPainter& painter, const QRectF& box, int columns, int rows) {
    for (int column = 0; column <= columns; ++column) {
      const double x = box.left() + box.width() * column / columns;
      painter.drawLine(QLineF(x, box.top(), x, box.bottom()));
    }
    for (int row = 0; row <= rows; ++row) {
      const double y = box.top() + box.height() * row / rows;
      painter.drawLine(QLineF(box.left(), y, box.right(), y));
    }
  }

  void operator()(QCPPainter& painter, const QRectF& box) const {
    const QSizeF thread(box.width() / across.threads(), box.height() / down.threads());
    painter.fillRect(box, theme.rule);
    painter.fillRect(
        QRectF(box.topLeft(), QSizeF(across.busy * thread.width(), down.busy * thread.height())),
        theme.of(Backend::cuda));
    constexpr double least_cell = 3;  // In pixels; finer lines would only pale the colour.
    painter.setPen(QPen(theme.paper, 0.8));
    rule(painter, box, thread.width() >= least_cell ? across.threads() : 1,
         thread.height() >= least_cell ? down.threads() : 1);
    painter.setPen(QPen(theme.ink, line));
    rule(painter, box, across.blocks, down.blocks);
  }
};

}  // namespace

void draw_coverage(Canvas& canvas, const GridCover& coverage, const QRectF& area) {
  const double em = canvas.em();
  const bool square = coverage.block.shaped;
  const int most_threads = square ? 32 : 128;
  const GridPicture picture{{coverage.columns, coverage.block.columns, most_threads},
                            {coverage.rows, coverage.block.rows, most_threads},
                            canvas.theme(),
                            std::max(1.2, em / 10)};
  const bool whole = picture.across.blocks == coverage.grid_columns() &&
                     picture.down.blocks == coverage.grid_rows();
  canvas.write({area.topLeft(), QSizeF(area.width(), 1.4 * em)},
               "On a GPU: one thread for each " + QString(square ? "cell" : "item"),
               {1, canvas.theme().ink, true});

  const QRectF room = area.adjusted(0, 1.6 * em, 0, 0);
  const double side = std::min(room.height(), 0.45 * room.width());
  const QRectF box(room.topLeft(), square ? QSizeF(side, side) : QSizeF(room.width(), 2.5 * em));
  canvas.paint(box, picture);
  const QString words = qt(coverage.text()) +
                        " Each box is a block. Green threads work, and grey ones are idle." +
                        (whole ? "" : " These are the last blocks.");
  canvas.write(square ? room.adjusted(side + 0.8 * em, 0, 0, 0) : room.adjusted(0, 3 * em, 0, 0),
               words, {0.88, canvas.theme().ink}, Qt::AlignLeft | Qt::AlignTop);
}

}  // namespace speedlab
