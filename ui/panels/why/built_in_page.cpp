#include "ui/panels/why/built_in_page.hpp"

#include <QSplitter>

#include "ui/common/icons.hpp"
#include "ui/common/labelled_button.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

BuiltInPage::BuiltInPage() : title_(plain_label()) {
  setObjectName("built-in-page");
  title_->setObjectName("built-in-title");
  title_->setMinimumWidth(1);  // A long name must not widen the window.
  QToolButton* back = labelled_button("built-in-back", "Back to Compare");
  back->setText("Back to Compare");
  back->setIcon(named_icon("arrow-left"));
  connect(back, &QToolButton::clicked, this, &BuiltInPage::back_wanted);
  auto* copy = new QPushButton("Edit a copy…");
  copy->setObjectName("built-in-edit");
  copy->setToolTip("Save this as a file of your own, to change and race");
  connect(copy, &QPushButton::clicked, this, &BuiltInPage::copy_wanted);
  editor_->setObjectName("built-in-editor");
  editor_->setAccessibleName("Text of the explained file");
  editor_->make_workbench();
  editor_->setReadOnly(true);

  auto* tabs = new QTabWidget;
  tabs->setObjectName("built-in-results");
  tabs->setAccessibleName("Explanation of the file");
  tabs->setDocumentMode(true);
  views_ = new WhyViews(
      "built-in-why", false, *tabs, 0,
      {[this](const std::string& header) { return header.empty() ? editor_ : nullptr; },
       [](const std::string& /*header*/) {}});
  auto* halves = new QSplitter;
  halves->addWidget(editor_);
  halves->addWidget(tabs);
  halves->setChildrenCollapsible(false);
  halves->setSizes({5700, 4300});
  auto* top = new QHBoxLayout;
  top->setContentsMargins(0, 0, fontMetrics().height() / 3, 0);
  top->addWidget(back);
  top->addWidget(title_, 1);
  top->addWidget(copy);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 2, 0, 0);
  layout->setSpacing(2);
  layout->addLayout(top);
  layout->addWidget(halves, 1);
  setFocusProxy(&views_->panel());
}

void BuiltInPage::show_file(const QString& title, const CodeFile& file, int text_size) {
  const QString flags = qt_lines(file.flags).replace('\n', ' ');
  title_->setText(title + (flags.isEmpty() ? "" : ", with " + flags) + ". It is only for reading.");
  title_->setIndent(fontMetrics().height());
  editor_->set_text_size(text_size);
  if (editor_->text() == qt(file.source)) return;
  views_->show(nullptr);
  editor_->setText(qt(file.source));
}

}  // namespace speedlab
