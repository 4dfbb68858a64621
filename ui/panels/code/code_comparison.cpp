#include "ui/panels/code/code_comparison.hpp"

#include <QEvent>
#include <QScreen>
#include <QScrollBar>

#include <algorithm>
#include <span>

#include "ui/common/qt_text.hpp"
#include "ui/panels/code/line_diff.hpp"

namespace speedlab {
namespace {

constexpr int plain_file_columns = 72;
constexpr int smallest_points = 9;

void mark_quote(const CodePane& pane, const std::string& quote, LineMark mark) {
  const QStringList& lines = pane.code_lines();
  const auto found =
      std::ranges::find_if(lines, [&](const QString& line) { return line.contains(qt(quote)); });
  if (quote.empty() || found == lines.end()) return;
  const auto line = static_cast<int>(found - lines.begin());
  pane.editor().mark_line(line, mark);
  pane.editor().setCursorPosition(line, 0);
}

/// Marks a mistake's faulty line, and the right one in the textbook code that it spoils.
void mark_bug(const CodePane& pane, std::span<CodePane* const> all) {
  const Variant* mistake = pane.source().variant;
  if (mistake == nullptr || pane.is_to_guess()) return;
  mark_quote(pane, mistake->bug.faulty, LineMark::faulty);
  for (const CodePane* other : all) {
    const Variant* variant = other->source().variant;
    if (variant != nullptr && variant->level == mistake->bug.right_level &&
        variant->backend == mistake->backend) {
      mark_quote(*other, mistake->bug.right, LineMark::right);
    }
  }
}

}  // namespace

CodeComparison::CodeComparison(Place place) : place_(place) { setChildrenCollapsible(false); }

CodePane& CodeComparison::pane(std::size_t index) {
  while (panes_.size() <= index) {
    const bool projected = place_ == Place::projector;
    auto* added = new CodePane(projected ? "projector-code" : "code", count() + 1);
    panes_.push_back(added);
    addWidget(added);
    if (projected) {
      added->make_passive();
      QFont large;
      large.setPixelSize(std::max(14, screen()->geometry().height() / 45));
      added->setFont(large);
    }
    if (offers_why_) added->offer_why();
    connect(added, &CodePane::why_wanted, this, &CodeComparison::why_wanted);
    added->editor().installEventFilter(this);
    connect(added, &CodePane::copy_wanted, this, &CodeComparison::copy_wanted);
    connect(added, &CodePane::chosen, this, &CodeComparison::mark_differences);
  }
  return *panes_[index];
}

void CodeComparison::show_variants(const WorkloadCode& workload,
                                   const std::vector<const Variant*>& variants) {
  const auto mistake =
      std::ranges::find_if(variants, [](const Variant* one) { return !one->bug.faulty.empty(); });
  if (is_secret_ && mistake != variants.end()) {
    pane(0).show_variant(workload, **mistake, true);
    show_panes(1);
    return;
  }
  for (std::size_t index = 0; index < variants.size(); ++index) {
    pane(index).show_variant(workload, *variants[index], is_secret_ && place_ == Place::projector);
  }
  show_panes(variants.size());
}

void CodeComparison::show_same_as(const CodeComparison& other) {
  for (std::size_t index = 0; index < other.in_use_; ++index) {
    pane(index).show_same_as(*other.panes_[index]);
  }
  show_panes(other.in_use_);
}

void CodeComparison::show_panes(std::size_t count) {
  for (std::size_t index = 0; index < panes_.size(); ++index)
    panes_[index]->setVisible(index < count);
  if (std::exchange(in_use_, count) != count) setSizes(QList<int>(std::ssize(panes_), 10'000));
  fit_text();
  mark_differences();
}

/// Each file is compared with the one to its left, and the first with the second.
void CodeComparison::mark_differences() {
  const std::span used(panes_.data(), in_use_);
  const auto mark = [](const CodePane* one, const std::vector<int>& lines) {
    for (const int line : lines) one->editor().mark_line(line, LineMark::differs);
  };
  for (CodePane* one : used) one->reset_marks();
  for (std::size_t index = 1; index < used.size(); ++index) {
    const LineDiff diff = diff_lines(used[index - 1]->code_lines(), used[index]->code_lines());
    if (index == 1) mark(used[0], diff.left);
    mark(used[index], diff.right);
  }
  for (const CodePane* one : used) mark_bug(*one, used);
}

void CodeComparison::zoom(int points) {
  if (in_use_ == 0 || panes_.front()->editor().text_size() + points < smallest_points / 2) return;
  zoom_ += points;
  fit_text();
}

void CodeComparison::fit_text() {
  const std::span used(panes_.data(), in_use_);
  int points = place_ == Place::projector ? 100 : 3 * fontInfo().pointSize() / 2;
  for (const CodePane* one : used) {
    points = std::min(points, one->editor().text_size_to_fit(plain_file_columns));
  }
  points = std::max(smallest_points / 2, std::max(points, smallest_points) + zoom_);
  for (const CodePane* one : used) one->editor().set_text_size(points);
}

bool CodeComparison::scroll_by_half_pages(int halves) {
  bool moved = false;
  for (const CodePane* one : std::span(panes_.data(), in_use_)) {
    QScrollBar& bar = *one->editor().verticalScrollBar();
    const int before = bar.value();
    bar.setValue(before + halves * bar.pageStep() / 2);
    moved = moved || bar.value() != before;
  }
  return moved;
}

bool CodeComparison::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::Resize) fit_text();
  return QSplitter::eventFilter(watched, event);
}

}  // namespace speedlab
