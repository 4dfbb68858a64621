#include "ui/panels/lab/lab_task_page.hpp"

#include <QEvent>
#include <QGridLayout>
#include <QScrollBar>

#include "ui/common/markdown.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/lab/lab_note.hpp"

namespace speedlab {

LabTaskPage::LabTaskPage(const std::function<void(const std::string&)>& edited)
    : preview_(new QTextBrowser) {
  source_->setObjectName("lab-task-source");
  source_->setAccessibleName("Task, in Markdown");
  source_->setPlaceholderText("What must the students' function do?");
  source_->setFont(code_font());
  source_->setTabChangesFocus(true);
  preview_->setObjectName("lab-task-preview");
  preview_->setAccessibleName("Preview of the task");
  preview_->setOpenLinks(false);
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setVerticalSpacing(2);
  grid->addWidget(lab_heading("Task, in Markdown"), 0, 0);
  grid->addWidget(lab_heading("Preview"), 0, 1);
  grid->addWidget(source_, 1, 0);
  grid->addWidget(preview_, 1, 1);
  grid->setColumnStretch(0, 1);
  grid->setColumnStretch(1, 1);
  connect(source_, &QPlainTextEdit::textChanged, this, [this, edited] {
    // toPlainText() would turn a no-break space into a plain one.
    const QString typed = source_->document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
    markdown_ = typed.toStdString();
    preview();
    edited(markdown_);
  });
}

void LabTaskPage::show_task(const std::string& markdown, bool is_locked) {
  source_->setReadOnly(is_locked);
  if (std::exchange(markdown_, markdown) == markdown) return;
  const QSignalBlocker quiet(source_);
  source_->setPlainText(qt(markdown));
  preview();
}

void LabTaskPage::changeEvent(QEvent* event) {
  QWidget::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) preview();
}

void LabTaskPage::preview() {
  const int scrolled = preview_->verticalScrollBar()->value();
  auto* text = new QTextDocument(this);
  set_task_markdown(*text, qt(markdown_), font(), palette());
  QTextDocument* former = preview_->document()->parent() == this ? preview_->document() : nullptr;
  preview_->setDocument(text);
  delete former;
  preview_->verticalScrollBar()->setValue(scrolled);
}

}  // namespace speedlab
