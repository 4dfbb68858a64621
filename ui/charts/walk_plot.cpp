#include "ui/charts/walk_plot.hpp"

#include <fmt/format.h>
#include <qcustomplot.h>

#include <algorithm>
#include <map>
#include <set>

#include "compute/base/quantities.hpp"
#include "ui/charts/legend.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

constexpr Index line_bytes = MemoryWalk::cache_line;

Index within_line(Index offset) { return ((offset % line_bytes) + line_bytes) % line_bytes; }
Index line_start(Index offset) { return offset - within_line(offset); }

/// The first steps, as far as a few rows hold them.
MemoryWalk shortened(MemoryWalk walk) {
  constexpr std::size_t most_rows = 8;
  constexpr std::size_t most_steps = 99;  // A cell has room for two digits.
  std::set<Index> lines;
  std::size_t kept = 0;
  for (; kept < std::min(walk.steps.size(), most_steps); ++kept) {
    lines.insert(line_start(walk.steps[kept].offset));
    if (lines.size() > most_rows) break;
  }
  walk.steps.resize(kept);
  walk.width = std::clamp<int>(walk.width, 1, line_bytes);
  return walk;
}

Drawing filled_box(const QBrush& fill, const QColor& edge, double em) {
  return [fill, pen = QPen(edge, std::max(1.0, em / 16))](QCPPainter& painter, const QRectF& area) {
    painter.setPen(pen);
    painter.setBrush(fill);
    painter.drawRect(area);
  };
}

/// Each cache line is a row of cells, in the order of their addresses.
class WalkPainter {
 public:
  WalkPainter(Canvas& canvas, const MemoryWalk& walk)
      : canvas_(canvas), walk_(walk), theme_(canvas.theme()) {
    for (const MemoryWalk::Step& step : walk.steps) {
      rows_[line_start(step.offset)] = 0;
      if (std::ranges::count(threads_, step.thread) == 0) threads_.push_back(step.thread);
    }
    std::ranges::sort(threads_);
    // A gap between two rows stands for the lines that were passed over.
    std::optional<Index> above;
    for (auto& [start, top] : rows_) {
      if (above) rows_ems_ += start - *above == line_bytes ? 0.15 : 0.55;
      top = rows_ems_;
      rows_ems_ += row_ems;
      above = start;
    }
  }

  void draw() {
    const Legend legend = make_legend();
    const auto above = [&](double width) {
      return canvas_.height_of(heading(), small(), width) + 0.4 * canvas_.em();
    };
    const auto below = [&](double width) { return legend.height(canvas_, width); };
    area_ = canvas_.frame({"", "", footer()}, [&](double width) {
      return above(width) + (rows_ems_ + 0.5) * canvas_.em() + below(width);
    });
    canvas_.write(area_, heading(), small(), Qt::AlignLeft | Qt::AlignTop);
    area_.setTop(area_.top() + above(area_.width()));
    for (const auto& [start, top] : rows_)
      labels_ = std::max(labels_, canvas_.width_of(row_label(start), small()) + canvas_.em() / 2);
    for (const auto& [start, top] : rows_) draw_row(start);
    legend.draw(canvas_, {area_.left(), area_.top() + (rows_ems_ + 0.5) * canvas_.em()},
                area_.width());
  }

 private:
  static constexpr double row_ems = 1.5;

  [[nodiscard]] bool is_shared() const { return threads_.size() > 1; }
  [[nodiscard]] TextStyle small() const { return {0.9, theme_.faint_ink}; }

  [[nodiscard]] QString heading() const {
    const std::string array = walk_.array.empty() ? "" : fmt::format(" of “{}”", walk_.array);
    if (is_shared()) {
      return qt(fmt::format(
          "A row is one cache line{}, of {} bytes, and only one core at a time can write to it. "
          "Each number is the thread that uses that cell.",
          array, line_bytes));
    }
    return qt(fmt::format(
        "{}{}, numbered in their order. Each row is a cache line of {} bytes, and moves whole.",
        count_of(std::ssize(walk_.steps), walk_.writes ? "successive write" : "successive read"),
        array, line_bytes));
  }

  [[nodiscard]] std::string footer() const {
    return is_shared() ? "Simulated, from the code's own accesses."
                       : "Hits and misses are those of a simulated L1 cache.";
  }

  [[nodiscard]] QColor colour_of(const MemoryWalk::Step& step) const {
    if (!is_shared()) return step.misses ? theme_.bad : theme_.good;
    const bool is_first = (std::ranges::find(threads_, step.thread) - threads_.begin()) % 2 == 0;
    return is_first ? theme_.of(Backend::openmp) : theme_.bad;
  }

  /// A hit is hollow, since red and green look alike to many.
  [[nodiscard]] Drawing cell_of(const MemoryWalk::Step& step) const {
    if (is_shared() || step.misses) return filled_box(colour_of(step), theme_.paper, canvas_.em());
    return filled_box(Qt::NoBrush, colour_of(step), 2 * canvas_.em());
  }

  [[nodiscard]] Legend make_legend() const {
    Legend legend;
    if (is_shared()) {
      for (const int thread : threads_)
        legend.add(QString("Thread %1").arg(thread), cell_of({.thread = thread}));
      return legend;
    }
    for (const bool misses : {true, false}) {
      if (std::ranges::count(walk_.steps, misses, &MemoryWalk::Step::misses) > 0)
        legend.add(misses ? "Miss: its line is fetched" : "Hit", cell_of({.misses = misses}));
    }
    return legend;
  }

  [[nodiscard]] QString row_label(Index start) const {
    if (rows_.size() == 1) return {};
    if (start == 0) return "0 B";
    return qt(fmt::format("{}{} B", start < 0 ? "−" : "+", group_digits(std::abs(start))));
  }

  void draw_row(Index start) {
    const double em = canvas_.em();
    const QRectF row(area_.left() + labels_, area_.top() + rows_.at(start) * em,
                     area_.width() - labels_, row_ems * em);
    const auto cell_at = [&](Index byte) {
      const double pitch = row.width() / line_bytes;
      return QRectF(row.left() + pitch * static_cast<double>(byte), row.top(),
                    pitch * static_cast<double>(std::min<Index>(walk_.width, line_bytes - byte)),
                    row.height());
    };
    canvas_.write({area_.left(), row.top(), labels_ - em / 2, row.height()}, row_label(start),
                  small(), Qt::AlignRight | Qt::AlignVCenter);
    for (Index byte = 0; byte < line_bytes; byte += walk_.width)
      canvas_.paint(cell_at(byte), filled_box(Qt::NoBrush, theme_.rule, em));
    canvas_.paint(row, filled_box(Qt::NoBrush, theme_.ink, em));
    std::set<Index> taken;
    int number = 0;
    for (const MemoryWalk::Step& step : walk_.steps) {
      ++number;
      if (line_start(step.offset) != start || !taken.insert(step.offset).second) continue;
      draw_step(step, cell_at(within_line(step.offset)), is_shared() ? step.thread : number);
    }
  }

  void draw_step(const MemoryWalk::Step& step, QRectF cell, int number) {
    const bool is_filled = is_shared() || step.misses;
    const TextStyle style{0.8, is_filled ? theme_.paper : theme_.ink, true};
    const QString text = QString::number(number);
    canvas_.paint(cell.adjusted(1, 1, -1, -1), cell_of(step));
    const double width = canvas_.width_of(text, style);
    if (width <= cell.width()) {
      canvas_.write(cell, text, style, Qt::AlignCenter);
    } else if (std::ssize(rows_) == std::ssize(walk_.steps)) {
      // A single byte's cell is too narrow, but it has its row to itself.
      const bool has_room_after = cell.center().x() < area_.center().x();
      cell.moveLeft(has_room_after ? cell.right() + 2 : cell.left() - width - 2);
      canvas_.write({cell.left(), cell.top(), width, cell.height()}, text, {0.8, theme_.ink, true});
    }
  }

  Canvas& canvas_;
  const MemoryWalk& walk_;
  const Theme& theme_;
  std::map<Index, double> rows_;  ///< Each one's top in ems, by its first byte.
  double rows_ems_ = 0;
  std::vector<int> threads_;
  QRectF area_;
  double labels_ = 0;
};

}  // namespace

Chart plot_walk(const MemoryWalk& walk) {
  return [walk = shortened(walk)](Canvas& canvas) { WalkPainter(canvas, walk).draw(); };
}

}  // namespace speedlab
