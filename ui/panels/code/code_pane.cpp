#include "ui/panels/code/code_pane.hpp"

#include <QApplication>
#include <QClipboard>
#include <QScrollBar>
#include <QTextBlock>
#include <QTimer>
#include <QToolButton>
#include <QVBoxLayout>

#include "ui/common/form_field.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

CodePane::CodePane(int number) : chooser_(choice_box(QString("code-chooser-%1").arg(number))) {
  chooser_->setAccessibleName(QString("File in code pane %1").arg(number));
  text_->setObjectName(QString("code-%1").arg(number));
  text_->setAccessibleName(QString("Code pane %1").arg(number));
  text_->setReadOnly(true);
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  text_->setCenterOnScroll(true);  // Lets the last lines of a file scroll to the top.
  text_->setFont(code_font());
  highlighter_->set_theme(Theme::matching(palette()));

  auto* copy = new QToolButton;
  copy->setObjectName(QString("code-copy-%1").arg(number));
  copy->setText("Copy file");
  connect(copy, &QToolButton::clicked, this,
          [this] { QApplication::clipboard()->setText(text_->toPlainText()); });
  connect(chooser_, &QComboBox::activated, this, &CodePane::show_source);

  auto* top = new QHBoxLayout;
  top->addWidget(chooser_, 1);
  top->addWidget(copy);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  layout->addLayout(top);
  layout->addWidget(text_);
}

void CodePane::show_variant(const Workload& workload, const Variant* variant,
                            const std::string& right) {
  sources_ = sources_of(workload);
  right_ = right;
  chooser_->clear();
  for (const Source& source : sources_) {
    chooser_->addItem(qt(source.title));
    if (source.variant == variant) chooser_->setCurrentIndex(chooser_->count() - 1);
  }
  if (!sources_.empty()) show_source();
}

void CodePane::show_source() {
  const Source& source = sources_.at(chooser_->currentIndex());
  chooser_->setToolTip(qt(source.path));
  text_->setPlainText(qt(source.text));
  mark_and_scroll();
}

void CodePane::mark_and_scroll() {
  if (sources_.empty()) return;
  const Source& source = sources_.at(chooser_->currentIndex());
  const Theme theme = Theme::matching(palette());
  const bool faulty = !source.marked.empty();
  QTextEdit::ExtraSelection mark;
  if (faulty || !right_.empty())
    mark.cursor = text_->document()->find(qt(faulty ? source.marked : right_));
  QColor tint = faulty ? theme.bad : theme.good;
  tint.setAlphaF(0.25F);
  mark.format.setBackground(tint);
  text_->setExtraSelections(mark.cursor.isNull() ? QList<QTextEdit::ExtraSelection>()
                                                 : QList{mark});

  // The scroll bar counts wrapped lines, which are known only for text that has been laid out.
  constexpr int lines_above_mark = 5;
  const int top = mark.cursor.isNull() ? source.opening_line
                                       : std::max(0, mark.cursor.blockNumber() - lines_above_mark);
  text_->moveCursor(QTextCursor::End);
  text_->ensureCursorVisible();
  const QTextBlock block = text_->document()->findBlockByNumber(top);
  text_->setTextCursor(QTextCursor(block));
  text_->verticalScrollBar()->setValue(block.firstLineNumber());
}

void CodePane::changeEvent(QEvent* event) {
  QWidget::changeEvent(event);
  if (event->type() != QEvent::PaletteChange) return;
  highlighter_->set_theme(Theme::matching(palette()));
  mark_and_scroll();
}

void CodePane::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  if (!event->spontaneous()) QTimer::singleShot(0, this, &CodePane::mark_and_scroll);
}

}  // namespace speedlab
