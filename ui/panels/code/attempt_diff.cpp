#include "ui/panels/code/attempt_diff.hpp"

#include <QDialogButtonBox>
#include <QGridLayout>

#include <algorithm>

#include "compute/base/quantities.hpp"
#include "ui/common/form_field.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/code/line_diff.hpp"

namespace speedlab {
namespace {

/// The search for common lines takes memory by the square, so it gets only the part between a
/// common start and a common end. If even that is huge, all of it counts as changed.
LineDiff diff_texts(const QString& left_text, const QString& right_text) {
  constexpr qsizetype most_pairs = 4'000'000;
  QStringList left = left_text.split('\n');
  QStringList right = right_text.split('\n');
  int start = 0;
  for (; !left.isEmpty() && !right.isEmpty() && left.front() == right.front(); ++start) {
    left.removeFirst();
    right.removeFirst();
  }
  while (!left.isEmpty() && !right.isEmpty() && left.back() == right.back()) {
    left.removeLast();
    right.removeLast();
  }
  LineDiff diff = left.size() * right.size() <= most_pairs
                      ? diff_lines(left, right)
                      : LineDiff{diff_lines(left, {}).left, diff_lines({}, right).right};
  for (int& line : diff.left) line += start;
  for (int& line : diff.right) line += start;
  return diff;
}

}  // namespace

AttemptDiff::AttemptDiff(QWidget* parent, std::vector<Version> versions, int left, int right)
    : QDialog(parent), versions_(std::move(versions)) {
  setObjectName("attempt-diff");
  setWindowTitle("Compare attempts");
  setAttribute(Qt::WA_DeleteOnClose);
  auto* grid = new QGridLayout(this);
  for (const int side : {0, 1}) {
    const QString name = side == 0 ? "left" : "right";
    QComboBox* chooser = choosers_.at(side) = choice_box("diff-choice-" + name);
    chooser->setAccessibleName("Attempt on the " + name);
    for (const Version& version : versions_) chooser->addItem(version.title);
    chooser->setCurrentIndex(side == 0 ? left : right);
    connect(chooser, &QComboBox::currentIndexChanged, this, &AttemptDiff::show_difference);
    CodeEditor* editor = editors_.at(side) = new CodeEditor;
    editor->setObjectName("diff-" + name);
    editor->setAccessibleName("Text on the " + name);
    editor->setReadOnly(true);
    grid->addWidget(chooser, 0, side);
    grid->addWidget(editor, 1, side);
    grid->setColumnStretch(side, 1);
  }
  summary_->setObjectName("diff-summary");
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  grid->addWidget(summary_, 2, 0);
  grid->addWidget(buttons, 2, 1);
  resize(parent->window()->size() * 0.92);
  show_difference();
}

void AttemptDiff::show_difference() {
  const QString& left = versions_.at(choosers_[0]->currentIndex()).text;
  const QString& right = versions_.at(choosers_[1]->currentIndex()).text;
  const LineDiff diff = diff_texts(left, right);
  const auto fill = [](CodeEditor& editor, const QString& text, const std::vector<int>& lines) {
    editor.clear_marks();
    editor.setText(text);
    for (const int line : lines) editor.mark_line(line, LineMark::differs);
    if (!lines.empty()) editor.scroll_to(lines.front());
  };
  fill(*editors_[0], left, diff.left);
  fill(*editors_[1], right, diff.right);
  summary_->setText(left == right ? "The two texts are the same."
                                  : QString("%1 only on the left, and %2 only on the right.")
                                        .arg(qt(count_of(std::ssize(diff.left), "line")))
                                        .arg(diff.right.size()));
}

}  // namespace speedlab
