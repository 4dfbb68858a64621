// Diagrams of ways to add up. Their numbers and counts come from working each example.
#include <algorithm>
#include <numeric>

#include "ui/charts/diagrams.hpp"

namespace speedlab {
namespace {

constexpr std::array example_values{3, 1, 7, 0, 4, 1, 6, 3};
constexpr int example_length = example_values.size();

struct ItemAddition {
  int to;
  int from;
};

/// The additions of one step happen at once, between two barriers.
using AdditionSteps = std::vector<std::vector<ItemAddition>>;

AdditionSteps hillis_steele_steps() {
  AdditionSteps steps;
  for (int distance = 1; distance < example_length; distance *= 2) {
    auto& step = steps.emplace_back();
    for (int to = distance; to < example_length; ++to) step.push_back({to, to - distance});
  }
  return steps;
}

AdditionSteps blelloch_steps() {
  AdditionSteps steps;
  const auto add_step = [&](int first, int distance) {
    auto& step = steps.emplace_back();
    for (int to = first; to < example_length; to += 2 * distance)
      step.push_back({to, to - distance});
  };
  for (int distance = 1; distance < example_length; distance *= 2)
    add_step(2 * distance - 1, distance);
  for (int distance = example_length / 4; distance > 0; distance /= 2)
    add_step(3 * distance - 1, distance);
  return steps;
}

AdditionSteps tree_steps() {
  AdditionSteps steps;
  for (int half = example_length / 2; half > 0; half /= 2) {
    auto& step = steps.emplace_back();
    for (int to = 0; to < half; ++to) step.push_back({to, to + half});
  }
  return steps;
}

QString work_of(const AdditionSteps& steps) {
  std::size_t additions = 0;
  for (const auto& step : steps) additions += step.size();
  return QString("%1 additions in %2 steps").arg(additions).arg(steps.size());
}

/// A row for the values, and one for what each step leaves. A scan `keeps` the items that a step
/// does not change, and a sum has no more use for them.
void draw_addition_steps(const Sketch& sketch, const AdditionSteps& steps, bool keeps) {
  const int rows = static_cast<int>(steps.size()) + 1;
  const auto box = [&](int item, int row) {
    return sketch.slot(item, example_length, row, rows, 1.8);
  };
  auto values = example_values;
  for (int item = 0; item < example_length; ++item)
    sketch.cell(box(item, 0), QString::number(values.at(item)), Tone::plain);
  for (int row = 1; row < rows; ++row) {
    const auto before = values;
    const auto& step = steps.at(row - 1);
    for (int item = 0; item < example_length; ++item) {
      const auto addition = std::ranges::find(step, item, &ItemAddition::to);
      const bool changes = addition != step.end();
      if (!changes && !keeps) continue;
      const QRectF place = box(item, row);
      sketch.line({place.center().x(), box(item, row - 1).bottom()},
                  {place.center().x(), place.top()}, Tone::faint);
      if (changes) {
        values.at(item) += before.at(addition->from);
        sketch.arrow_down(box(addition->from, row - 1), place, Tone::active);
      }
      sketch.cell(place, QString::number(values.at(item)), changes ? Tone::active : Tone::plain);
    }
  }
}

void draw_atomic_sum(const Sketch& sketch) {
  const QRectF total = sketch.slot(0, 1, 1, 2, 5);
  for (int item = 0; item < example_length; ++item) {
    const QRectF value = sketch.slot(item, example_length, 0, 2, 1.8);
    sketch.cell(value, QString::number(example_values.at(item)), Tone::plain);
    sketch.arrow_down(value, total, Tone::bad);
  }
  sketch.cell(total, QString::number(std::reduce(example_values.begin(), example_values.end())),
              Tone::bad);
}

constexpr int example_threads = 4;

/// Draws one of the threads in the top row, and returns its box.
QRectF draw_example_thread(const Sketch& sketch, int thread) {
  const QRectF box = sketch.slot(thread, example_threads, 0, 2, 2.6);
  sketch.cell(box, QString("T%1").arg(thread), Tone::plain);
  return box;
}

/// The threads write to `totals` totals, which all lie in one cache line.
void draw_shared_line(const Sketch& sketch, int totals) {
  const double em = sketch.em();
  const QRectF label = sketch.slot(0, 1, 1, 2, 12);
  const QRectF line = label.translated(0, -1.6 * em);
  sketch.ring(line.adjusted(-0.15 * em, -0.15 * em, 0.15 * em, 0.15 * em), Tone::plain);
  sketch.words(label, "one cache line", Tone::faint);
  const double width = line.width() / example_threads;
  for (int thread = 0; thread < example_threads; ++thread) {
    const QRectF total(line.center().x() + (thread % totals - totals / 2.0) * width, line.top(),
                       width, line.height());
    if (thread < totals) sketch.cell(total.adjusted(1, 0, -1, 0), "total", Tone::bad);
    sketch.arrow_down(draw_example_thread(sketch, thread), total.translated(0, -0.15 * em),
                      Tone::bad);
  }
}

void draw_own_totals(const Sketch& sketch) {
  const QRectF sum = sketch.slot(0, 1, 1, 2, 4);
  for (int thread = 0; thread < example_threads; ++thread) {
    const QRectF box = draw_example_thread(sketch, thread);
    const QRectF own = box.translated(0, box.height());
    sketch.cell(own, "total", Tone::good);
    sketch.arrow_down(own, sum, Tone::faint);
  }
  sketch.cell(sum, "sum", Tone::plain);
}

constexpr int example_bins = 3;
/// Half are one value, as in the skewed data. The first four belong to one block.
constexpr std::array example_bytes{0, 1, 1, 2, 1, 0, 1, 2};

/// Each of so many `groups` of threads counts in bins of its own.
void draw_bins(const Sketch& sketch, int groups) {
  const int rows = groups + 1;
  const int per_group = example_length / groups;
  const auto bin_box = [&](double middle, int bin, int row) {
    return sketch.slot(middle, example_length, row, rows, 2.6)
        .translated((bin - 1) * 2.8 * sketch.em(), 0);
  };
  const double centre = (example_length - 1) / 2.0;
  for (int first = 0; first < example_length; first += per_group) {
    const double middle = first + (per_group - 1) / 2.0;
    std::array<int, example_bins> counts{};
    for (int item = first; item < first + per_group; ++item) {
      const int byte = example_bytes.at(item);
      const QRectF box = sketch.slot(item, example_length, 0, rows, 1.8);
      sketch.cell(box, QString(QChar('a' + byte)), Tone::plain);
      sketch.arrow_down(box, bin_box(middle, byte, 1), groups == 1 ? Tone::bad : Tone::good);
      ++counts.at(byte);
    }
    for (int bin = 0; groups > 1 && bin < example_bins; ++bin) {
      sketch.cell(bin_box(middle, bin, 1),
                  QString("%1: %2").arg(QChar('a' + bin)).arg(counts.at(bin)), Tone::good);
      sketch.arrow_down(bin_box(middle, bin, 1), bin_box(centre, bin, 2), Tone::faint);
    }
  }
  for (int bin = 0; bin < example_bins; ++bin) {
    sketch.cell(bin_box(centre, bin, rows - 1),
                QString("%1: %2").arg(QChar('a' + bin)).arg(std::ranges::count(example_bytes, bin)),
                groups == 1 ? Tone::bad : Tone::plain);
  }
}

}  // namespace

DiagramPanes scans_diagram() {
  const auto pane = [](const QString& name, const AdditionSteps& steps) {
    return DiagramPane{name + ": " + work_of(steps), "",
                       [steps](const Sketch& sketch) { draw_addition_steps(sketch, steps, true); }};
  };
  return {12, {pane("Hillis–Steele", hillis_steele_steps()), pane("Blelloch", blelloch_steps())}};
}

DiagramPanes tree_diagram() {
  return {9,
          {{"An atomic for each value",
            QString("%1 atomics on one address, one after another.").arg(example_length),
            draw_atomic_sum},
           {"A tree in each block", work_of(tree_steps()) + ", and then one atomic.",
            [](const Sketch& sketch) { draw_addition_steps(sketch, tree_steps(), false); }}}};
}

DiagramPanes reduction_diagram() {
  return {6.5,
          {{"One total", "With an atomic or a lock, the threads take turns at every value.",
            [](const Sketch& sketch) { draw_shared_line(sketch, 1); }},
           {"Totals side by side", "False sharing: the line still passes from core to core.",
            [](const Sketch& sketch) { draw_shared_line(sketch, example_threads); }},
           {"A reduction", "Each total is in a register, and is added to the sum once.",
            draw_own_totals}}};
}

DiagramPanes bins_diagram() {
  return {7,
          {{"Global bins", "Every thread on the GPU that has the same byte queues at one bin.",
            [](const Sketch& sketch) { draw_bins(sketch, 1); }},
           {"Private bins",
            "Each block counts in shared memory, and adds its bins to the global ones once.",
            [](const Sketch& sketch) { draw_bins(sketch, 2); }}}};
}

}  // namespace speedlab
