#include "ui/charts/data_plot.hpp"

#include "ui/charts/coverage_plot.hpp"
#include "ui/charts/grid_plot.hpp"
#include "ui/charts/picture_plot.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

class DataPlot {
 public:
  DataPlot(Canvas& canvas, const DataSheet& sheet) : canvas_(canvas), sheet_(sheet) {
    for (const Excerpt& excerpt : sheet.excerpts) grids_.push_back(grid_of(excerpt, sheet.size));
  }

  void draw() {
    const QRectF area = canvas_.frame(
        sheet_.captions, [&](double width) { return lay_out({0, 0, width, 0}, false); },
        [&] {
          double widest = 0;
          for (std::size_t index = 0; index < grids_.size(); ++index)
            widest = std::max(widest, painter_of(index).size().width());
          return widest;
        });
    lay_out(area, true);
  }

 private:
  [[nodiscard]] GridPainter painter_of(std::size_t index) const {
    return {canvas_, grids_[index], excerpt_title(sheet_.excerpts[index], sheet_.size)};
  }

  /// Flows the parts like words, and returns their height.
  double lay_out(const QRectF& area, bool drawing) {
    const double em = canvas_.em();
    const TextStyle plain{1, canvas_.theme().ink};
    const double answer = canvas_.height_of(qt(sheet_.answer), plain, area.width()) + em;
    if (drawing)
      canvas_.write({area.topLeft(), QSizeF(area.width(), answer)}, qt(sheet_.answer), plain);

    if (!sheet_.pictures.empty()) {
      if (drawing) draw_pictures(canvas_, sheet_, area.adjusted(0, answer, 0, 0));
      return answer + 15 * em;
    }

    BoxFlow flow(area.adjusted(0, answer, 0, 0), 1.5 * em);
    if (grids_.empty()) flow_grids(canvas_, sheet_.failing_grids, area.width(), flow, drawing);
    for (std::size_t index = 0; index < grids_.size(); ++index) {
      const GridPainter painter = painter_of(index);
      const QRectF box = flow.place(painter.size());
      if (drawing) painter.draw(box.topLeft());
    }
    const bool square = sheet_.coverage.block.shaped;
    QRectF box = flow.place(
        {square ? std::min(24 * em, area.width()) : area.width(), (square ? 12 : 9) * em});
    if (drawing) {
      box.setRight(area.right());
      box.setBottom(std::max(box.bottom(), area.bottom() - 0.4 * em));
      draw_coverage(canvas_, sheet_.coverage, box);
    }
    return flow.bottom() - area.top() + 0.4 * em;
  }

  Canvas& canvas_;
  const DataSheet& sheet_;
  std::vector<Grid> grids_;  ///< Of its excerpts.
};

}  // namespace

Chart plot_data(DataSheet sheet) {
  return [sheet = std::move(sheet)](Canvas& canvas) { DataPlot(canvas, sheet).draw(); };
}

}  // namespace speedlab
