#include "ui/panels/code/code_pane.hpp"

#include <QApplication>
#include <QClipboard>
#include <QVBoxLayout>

#include <algorithm>

#include "ui/common/form_field.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/state/explained.hpp"

namespace speedlab {

CodePane::CodePane(const QString& name, int number)
    : chooser_(choice_box(QString("%1-chooser-%2").arg(name).arg(number))) {
  chooser_->setAccessibleName(QString("File in code pane %1").arg(number));
  editor_->setObjectName(QString("%1-%2").arg(name).arg(number));
  editor_->setAccessibleName(QString("Code pane %1").arg(number));
  editor_->setReadOnly(true);

  copy_->setObjectName(QString("%1-copy-%2").arg(name).arg(number));
  copy_->setText("Copy file");
  connect(copy_, &QToolButton::clicked, this,
          [this] { QApplication::clipboard()->setText(qt(copy_of_plain_file(source().text))); });
  edit_->setObjectName(QString("%1-edit-%2").arg(name).arg(number));
  edit_->setText("Edit a copy…");
  connect(edit_, &QToolButton::clicked, this, [this] { Q_EMIT copy_wanted(*source().variant); });
  why_->setObjectName(QString("%1-why-%2").arg(name).arg(number));
  why_->setText("Why?");
  why_->setAccessibleName("Why is this file slow?");
  why_->hide();
  connect(why_, &QToolButton::clicked, this, [this] { Q_EMIT why_wanted(*source().variant); });
  connect(chooser_, &QComboBox::activated, this, [this] {
    show_source();
    Q_EMIT chosen();
  });

  auto* top = new QHBoxLayout;
  top->addWidget(chooser_, 1);
  top->addWidget(why_);
  top->addWidget(edit_);
  top->addWidget(copy_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  layout->addLayout(top);
  layout->addWidget(editor_, 1);
}

void CodePane::make_passive() {
  edit_->hide();
  copy_->hide();
  chooser_->setFocusPolicy(Qt::NoFocus);
  editor_->setFocusPolicy(Qt::NoFocus);
}

void CodePane::show_variant(const WorkloadCode& workload, const Variant& variant, bool to_guess) {
  to_guess_ = to_guess;
  std::vector<Source> sources = sources_of(workload);
  const auto position = std::ranges::find(sources, &variant, &Source::variant) - sources.begin();
  offer(std::move(sources), static_cast<int>(position));
}

void CodePane::show_same_as(const CodePane& other) {
  to_guess_ = other.to_guess_;
  offer(other.sources_, other.chooser_->currentIndex());
}

void CodePane::offer(std::vector<Source> sources, int shown) {
  sources_ = std::move(sources);
  chooser_->clear();
  for (const Source& one : sources_) chooser_->addItem(qt(one.title));
  chooser_->setCurrentIndex(shown);
  show_source();
}

void CodePane::show_source() {
  const QString text =
      (to_guess_ ? qt(plain_file_to_guess(source().text)) : qt(source().text)).trimmed();
  chooser_->setVisible(!to_guess_ || source().variant == nullptr ||
                       source().variant->bug.faulty.empty());
  chooser_->setToolTip(plain_tooltip(qt(source().path)));
  const Variant* variant = source().variant;
  edit_->setEnabled(variant != nullptr && variant->level != tuned_level &&
                    variant->level != pinned_level);
  edit_->setToolTip(edit_->isEnabled() ? "Save this as a file of your own, to change and race"
                                       : "This code needs Speedlab's own helpers");
  why_->setEnabled(variant != nullptr && is_explainable(*variant));
  why_->setToolTip(why_->isEnabled()
                       ? "Measure where this code spends its time. It needs no GPU."
                       : "Only plain C++ or CUDA code that is right can be explained");
  editor_->setText(text);
  code_lines_.clear();
  own_lines_.clear();
  for (const QString& line : text.split('\n')) {
    const std::string alone = "\n" + line.toStdString() + "\n";
    const bool is_own = copy_of_plain_file(alone) != alone;
    if (is_own) own_lines_.push_back(static_cast<int>(code_lines_.size()));
    code_lines_ << (is_own ? QString() : line.left(line.indexOf("//")).trimmed());
  }
}

void CodePane::reset_marks() {
  editor_->clear_marks();
  for (const int line : own_lines_) editor_->mark_line(line, LineMark::dimmed);
}

}  // namespace speedlab
