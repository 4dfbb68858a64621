#include "ui/charts/warp_plot.hpp"

#include <fmt/format.h>
#include <qcustomplot.h>

#include <algorithm>
#include <set>

#include "compute/analysis/check_words.hpp"
#include "compute/base/quantities.hpp"
#include "compute/model/block.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

constexpr Index sector_bytes = 32;
constexpr Index bank_bytes = 4;

Index floor_quotient(Index value, Index divisor) {
  return (value - ((value % divisor) + divisor) % divisor) / divisor;
}

int bank_of(Index word) { return static_cast<int>(word & (Block::warp - 1)); }

/// The threads stand in a row at the top, and the memory below them.
class WarpPainter {
 public:
  /// `rows` is the least height of the memory and its label, in ems.
  WarpPainter(Canvas& canvas, const WarpAccess& warp, const std::string& title, double rows)
      : canvas_(canvas), warp_(warp), theme_(canvas.theme()) {
    const bool is_small = canvas.venue() == Venue::window;
    area_ =
        canvas.frame({is_small ? "" : title, "",
                      is_small ? "" : "Found by running the code on the CPU, thread by thread."},
                     [&](double) { return (5 + rows) * canvas.em(); });
    em_ = canvas.em();
    const double reach = std::clamp(0.45 * (area_.height() - (3 + rows) * em_), 2 * em_, 11 * em_);
    memory_top_ = area_.top() + 3 * em_ + reach;
  }

  void threads(const std::set<int>& colliding = {}) {
    const TextStyle number{0.8, theme_.paper, true};
    const int most = is_shaped() ? warp_.block_size.front() - 1 : warp_.first_thread + 30;
    const bool all_fit =
        canvas_.width_of(QString::number(most), number) < 0.85 * lane_box(0).width();
    label(area_.top(), caption(all_fit));
    for (int lane = 0; lane < Block::warp; ++lane) {
      const bool takes_part = warp_.offsets[lane] || colliding.contains(lane);
      const QColor colour = colliding.contains(lane) ? theme_.bad : theme_.accent;
      box(lane_box(lane), takes_part ? QBrush(colour) : Qt::NoBrush,
          takes_part ? colour : theme_.faint_ink);
      if (!all_fit) continue;
      const int rank = warp_.first_thread + lane;
      canvas_.write(lane_box(lane),
                    QString::number(is_shaped() ? rank % warp_.block_size.front() : rank),
                    {0.8, takes_part ? theme_.paper : theme_.faint_ink, true}, Qt::AlignCenter);
    }
  }

  void sectors(const QColor& colour) {
    const std::vector<Index> all = stretches(sector_bytes);
    const double width = slot_width(all);
    std::set<Index> asked;
    for (int lane = 0; lane < Block::warp; ++lane) {
      const std::optional<Index> offset = warp_.offsets[lane];
      if (!offset) continue;
      const Index sector = floor_quotient(*offset, sector_bytes);
      const QRectF used(
          slot_left(all, sector) +
              width * static_cast<double>(*offset - sector * sector_bytes) / sector_bytes,
          memory_top_, width * warp_.width / sector_bytes, 2 * em_);
      if (asked.insert(*offset).second) box(used, colour, Qt::transparent);
      link(lane, {used.center().x(), memory_top_}, colour);
    }
    for (const Index sector : all)
      box({slot_left(all, sector), memory_top_, width, 2 * em_}, Qt::NoBrush, theme_.ink);
    label(
        memory_top_ + 2.3 * em_,
        fmt::format("Global memory. Each box is a sector of 32 bytes, and moves whole: {} "
                    "bytes, for the {} that are filled.",
                    group_digits(sector_bytes * std::ssize(all)), warp_.width * std::ssize(asked)));
  }

  /// `colour` is for the banks that take more than one pass.
  void banks(const QColor& colour) {
    std::array<std::set<Index>, Block::warp> words;
    for (int lane = 0; lane < Block::warp; ++lane) {
      const std::optional<Index> offset = warp_.offsets[lane];
      for (Index byte = 0; offset && byte < warp_.width; byte += bank_bytes) {
        const Index word = floor_quotient(*offset + byte, bank_bytes);
        words.at(bank_of(word)).insert(word);
      }
    }
    const auto colour_of = [&](int bank) {
      return words.at(bank).size() > 1 ? colour : theme_.good;
    };
    for (int lane = 0; lane < Block::warp; ++lane) {
      if (!warp_.offsets[lane]) continue;
      const int bank = bank_of(floor_quotient(*warp_.offsets[lane], bank_bytes));
      link(lane, {lane_box(bank).center().x(), memory_top_}, colour_of(bank));
    }
    const auto deepest =
        static_cast<double>(std::ranges::max(words, {}, &std::set<Index>::size).size());
    const double height = std::min(1.5 * em_, (area_.bottom() - memory_top_ - 2.9 * em_) / deepest);
    for (int bank = 0; bank < Block::warp; ++bank) {
      const QRectF column(lane_box(bank).left(), memory_top_, lane_box(bank).width(),
                          height * deepest);
      for (std::size_t word = 0; word < words.at(bank).size(); ++word) {
        box({column.left(), memory_top_ + height * static_cast<double>(word), column.width(),
             height},
            colour_of(bank), height > 3 ? theme_.paper : Qt::transparent);
      }
      box(column, Qt::NoBrush, theme_.faint_ink);
    }
    label(memory_top_ + height * deepest + 0.3 * em_,
          "Shared memory. Each column is a bank, and serves one of its filled "
          "words in a pass.");
  }

  void collision(const Collision& both, const std::string& code) {
    const std::vector<Index> all = stretches(warp_.width);
    const Index contested = floor_quotient(warp_.offsets[both.second.lane].value(), warp_.width);
    const auto item_box = [&](Index item) {
      return QRectF(slot_left(all, item), memory_top_, slot_width(all), 1.8 * em_);
    };
    for (int lane = 0; lane < Block::warp; ++lane) {
      if (!warp_.offsets[lane]) continue;
      const Index item = floor_quotient(*warp_.offsets[lane], warp_.width);
      link(lane, {item_box(item).center().x(), memory_top_},
           item == contested ? theme_.bad : theme_.rule);
    }
    for (const Index item : all)
      box(item_box(item), item == contested ? QBrush(theme_.bad) : Qt::NoBrush, theme_.ink);
    const QRectF cell = item_box(contested);
    if (canvas_.width_of(qt(both.cell), {1, theme_.paper, true}) < 0.9 * cell.width())
      canvas_.write(cell, qt(both.cell), {1, theme_.paper, true}, Qt::AlignCenter);
    if (both.first.lane >= 0) link(both.first.lane, {cell.center().x(), memory_top_}, theme_.bad);

    const double top = cell.bottom() + std::min(4 * em_, area_.bottom() - cell.bottom() - 3 * em_);
    for (const Collision::Party* party : {&both.first, &both.second}) {
      const QRectF card(party == &both.first ? area_.left() : area_.center().x() + em_ / 2, top,
                        (area_.width() - em_) / 2, 3 * em_);
      box(card, Qt::NoBrush, theme_.bad);
      line({card.center().x(), top}, {cell.center().x(), cell.bottom()}, theme_.bad, em_ / 7);
      canvas_.write(
          card.adjusted(em_ / 3, 0, -em_ / 3, 0),
          qt(fmt::format("{}\n{} it {}", party->thread, party->act,
                         code.empty() ? fmt::format("at line {}", party->line) : "in " + code)),
          {1, theme_.ink}, Qt::AlignCenter);
    }
  }

 private:
  [[nodiscard]] bool is_shaped() const { return warp_.block_size.size() > 1; }

  /// The fullest that fits on a line, since a second would run into the threads.
  [[nodiscard]] std::string caption(bool has_numbers) const {
    const std::string who = fmt::format("{} to {} of block {}", thread_of_lane(warp_, 0),
                                        thread_of_lane(warp_, Block::warp - 1), warp_.block);
    const bool has_idle = std::ranges::count(warp_.offsets, std::optional<Index>()) > 0;
    const char* numbers = is_shaped() && has_numbers ? ", each with its x" : "";
    for (const std::string& words :
         {"A warp: threads " + who + numbers + (has_idle ? ". The hollow ones take no part." : ""),
          "Threads " + who + (has_idle ? "; hollow ones are idle" : numbers)}) {
      if (canvas_.width_of(qt(words), {0.9, theme_.faint_ink}) <= area_.width()) return words;
    }
    return "Threads " + who;
  }

  [[nodiscard]] QRectF lane_box(int lane) const {
    const double pitch = area_.width() / Block::warp;
    return {area_.left() + pitch * (lane + 0.05), area_.top() + 1.5 * em_, 0.9 * pitch, 1.5 * em_};
  }

  /// The numbers of the stretches of so many bytes that the warp touches, in order.
  [[nodiscard]] std::vector<Index> stretches(Index bytes) const {
    std::set<Index> all;
    for (const std::optional<Index>& offset : warp_.offsets) {
      if (offset) all.insert(floor_quotient(*offset, bytes));
    }
    return {all.begin(), all.end()};
  }

  /// The slots before this one, where a jump in the addresses takes a third of one.
  static double slots_before(const std::vector<Index>& all, Index stretch) {
    double passed = 0;
    for (std::size_t at = 0; all[at] != stretch; ++at)
      passed += all[at + 1] == all[at] + 1 ? 1 : 4.0 / 3;
    return passed;
  }

  [[nodiscard]] double slot_width(const std::vector<Index>& all) const {
    return area_.width() / std::max(slots_before(all, all.back()) + 1, 6.0);
  }

  [[nodiscard]] double slot_left(const std::vector<Index>& all, Index stretch) const {
    const double whole = slots_before(all, all.back()) + 1;
    return area_.center().x() + slot_width(all) * (slots_before(all, stretch) - whole / 2);
  }

  void label(double top, const std::string& text) {
    canvas_.write({area_.left(), top, area_.width(), 1.3 * em_}, qt(text), {0.9, theme_.faint_ink},
                  Qt::AlignLeft | Qt::AlignTop);
  }

  void box(const QRectF& place, const QBrush& fill, const QColor& edge) {
    canvas_.paint(place, [fill, pen = QPen(edge, std::max(1.0, em_ / 16))](QCPPainter& painter,
                                                                           const QRectF& area) {
      painter.setPen(pen);
      painter.setBrush(fill);
      painter.drawRect(area);
    });
  }

  void line(QPointF from, QPointF to, const QColor& colour, double width) {
    canvas_.paint(QRectF(from, to).normalized(), [=](QCPPainter& painter, const QRectF&) {
      painter.setPen(QPen(colour, width));
      painter.drawLine(QLineF(from, to));
    });
  }

  void link(int lane, QPointF to, const QColor& colour) {
    line({lane_box(lane).center().x(), lane_box(lane).bottom()}, to, colour,
         std::max(1.0, em_ / 12));
  }

  Canvas& canvas_;
  const WarpAccess& warp_;
  const Theme& theme_;
  QRectF area_;
  double em_ = 0;
  double memory_top_ = 0;
};

}  // namespace

Chart plot_cost(const LineCost& cost, const std::string& file) {
  return [cost, file](Canvas& canvas) {
    const WarpAccess& warp = cost.example;
    Explanation words{.headline = cost_sentence(cost)};
    if (cost.mean < cost.worst)
      words.headline += fmt::format(" This is its worst, with {}.", cost.worst);
    if (is_slow(cost)) words.lines.push_back(cost_advice(cost));
    canvas.explain(words);
    WarpPainter painter(canvas, warp, fmt::format("{}, line {}", file, cost.line),
                        warp.is_shared ? 4.5 + cost.worst / 8.0 : 5);
    const QColor colour = is_slow(cost) ? canvas.theme().bad : canvas.theme().good;
    painter.threads();
    warp.is_shared ? painter.banks(colour) : painter.sectors(colour);
    canvas.finish();
  };
}

Chart plot_warp(const WarpAccess& warp) {
  if (std::ssize(warp.offsets) != Block::warp ||
      std::ranges::count(warp.offsets, std::optional<Index>()) == Block::warp) {
    return nullptr;
  }
  return [warp](Canvas& canvas) {
    WarpPainter painter(canvas, warp, "", warp.is_shared ? 9 : 6);
    painter.threads();
    warp.is_shared ? painter.banks(canvas.theme().bad) : painter.sectors(canvas.theme().bad);
  };
}

Chart plot_collision(const Collision& collision, const std::string& title,
                     const std::string& code) {
  return [collision, title, code](Canvas& canvas) {
    canvas.explain(
        {.headline = fmt::format("Two threads collide on {}: nothing says which comes first.",
                                 collision.cell)});
    WarpPainter painter(canvas, collision.warp, title, 6);
    painter.threads({collision.first.lane, collision.second.lane});
    painter.collision(collision, code);
    canvas.finish();
  };
}

}  // namespace speedlab
