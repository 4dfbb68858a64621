#include "ui/panels/code/find_bar.hpp"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QRegularExpressionValidator>

#include <algorithm>

#include "ui/common/icons.hpp"

namespace speedlab {

FindBar::FindBar() {
  setObjectName("find-bar");
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 3, 4, 3);
  layout->setSpacing(2);
  const auto begin_row = [&](QWidget* row, QLineEdit* field, const char* name,
                             const QString& title) {
    auto* label = new QLabel(title);
    label->setMinimumWidth(fontMetrics().horizontalAdvance("Replace "));
    field->setObjectName(name);
    field->setAccessibleName(title);
    auto* line = new QHBoxLayout(row);
    line->setContentsMargins(0, 0, 0, 0);
    line->setSpacing(3);
    line->addWidget(label);
    line->addWidget(field, 1);
    layout->addWidget(row);
  };
  const auto on_click = [this](QToolButton* button, const std::function<void()>& act) {
    connect(button, &QToolButton::clicked, this, act);
  };
  const auto search_anew = [this] {
    if (editor_ != nullptr) find_from(editor_->selection().begin, true);
  };

  begin_row(find_row_, sought_, "find-text", "Find");
  count_->setObjectName("find-count");
  count_->setMinimumWidth(fontMetrics().horizontalAdvance("No matches "));
  count_->setAlignment(Qt::AlignCenter);
  find_row_->layout()->addWidget(count_);
  match_case_ = add_button(*find_row_, "find-case", "Match case", "type");
  whole_words_ = add_button(*find_row_, "find-words", "Whole words only", "textarea-t");
  for (QToolButton* option : {match_case_, whole_words_}) {
    option->setCheckable(true);
    on_click(option, search_anew);
  }
  on_click(add_button(*find_row_, "find-up", "Previous match (Shift+F3)", "chevron-up"),
           [this] { find_next(false); });
  on_click(add_button(*find_row_, "find-down", "Next match (F3)", "chevron-down"),
           [this] { find_next(true); });
  on_click(add_button(*find_row_, "find-close", "Close (Esc)", "x-lg"), [this] { put_away(); });
  connect(sought_, &QLineEdit::textEdited, this, search_anew);

  begin_row(replace_row_, replacement_, "replace-text", "Replace");
  on_click(add_button(*replace_row_, "replace-one", "Replace"), [this] { replace_one(); });
  on_click(add_button(*replace_row_, "replace-all", "Replace All"), [this] { replace_all(); });

  begin_row(line_row_, line_, "line-number", "Line");
  line_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,8}"), this));
  on_click(add_button(*line_row_, "line-go", "Go"), [this] { go_to_line(); });
  on_click(add_button(*line_row_, "line-close", "Close (Esc)", "x-lg"), [this] { put_away(); });
  hide();
}

QToolButton* FindBar::add_button(QWidget& row, const QString& name, const QString& title,
                                 const QString& icon) {
  auto* button = new QToolButton(this);
  button->setObjectName(name);
  button->setText(title);
  button->setAccessibleName(title);
  if (!icon.isEmpty()) {
    button->setIcon(named_icon(icon));
    button->setToolTip(title);
    button->setAutoRaise(true);
  }
  row.layout()->addWidget(button);
  return button;
}

void FindBar::serve(CodeEditor* editor) {
  if (editor_ == editor) return;
  if (editor_ != nullptr) editor_->highlight({});
  editor_ = editor;
  count_->clear();
  if (editor == nullptr) hide();
}

void FindBar::open(Mode mode) {
  if (editor_ == nullptr) return;
  const bool finds = mode != Mode::go_to_line;
  find_row_->setVisible(finds);
  replace_row_->setVisible(mode == Mode::replace && !editor_->isReadOnly());
  line_row_->setVisible(!finds);
  line_->clear();
  line_->setPlaceholderText(QString("1 to %1").arg(editor_->lines()));
  const QString selected = editor_->selectedText();
  if (finds && !selected.isEmpty() && !selected.contains('\n')) {
    sought_->setText(selected);
    find_from(editor_->selection().begin, true);
  }
  show();
  QLineEdit* field = finds ? sought_ : line_;
  field->selectAll();
  field->setFocus();
}

std::vector<TextSpan> FindBar::matches() const {
  return editor_->matches(sought_->text(), match_case_->isChecked(), whole_words_->isChecked());
}

void FindBar::find_next(bool forwards) {
  if (editor_ == nullptr) return;
  if (sought_->text().isEmpty()) {
    open(Mode::find);
    return;
  }
  find_from(forwards ? editor_->selection().end : editor_->selection().begin, forwards);
}

void FindBar::find_from(long position, bool forwards) {
  const std::vector<TextSpan> all = matches();
  editor_->highlight(isHidden() ? std::vector<TextSpan>() : all);
  if (all.empty()) {
    count_->setText(sought_->text().isEmpty() ? "" : "No matches");
    return;
  }
  const auto after = std::ranges::lower_bound(all, position, {}, &TextSpan::begin) - all.begin();
  const auto index = (after + (forwards ? 0 : std::ssize(all) - 1)) % std::ssize(all);
  editor_->select(all[index]);
  count_->setText(QString("%1 of %2").arg(index + 1).arg(all.size()));
}

/// The first click only selects a match, unless one is selected already.
void FindBar::replace_one() {
  if (std::ranges::count(matches(), editor_->selection()) > 0)
    editor_->replaceSelectedText(replacement_->text());
  find_next(true);
}

void FindBar::replace_all() {
  const std::vector<TextSpan> all = matches();
  editor_->highlight({});
  editor_->replace_each(all, replacement_->text());
  count_->setText(QString("%1 replaced").arg(all.size()));
}

void FindBar::go_to_line() {
  if (!line_->text().isEmpty()) editor_->go_to_line(line_->text().toInt() - 1);
  put_away();
}

void FindBar::put_away() {
  editor_->highlight({});
  editor_->setFocus();
  hide();
}

/// During a run, Esc would otherwise cancel that.
bool FindBar::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride &&
      dynamic_cast<QKeyEvent&>(*event).key() == Qt::Key_Escape) {
    event->accept();
    return true;
  }
  return QWidget::event(event);
}

void FindBar::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) {
    put_away();
  } else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
    QWidget::keyPressEvent(event);
  } else if (!line_row_->isHidden()) {
    go_to_line();
  } else if (replacement_->hasFocus()) {
    replace_one();
  } else {
    find_next(!event->modifiers().testFlag(Qt::ShiftModifier));
  }
}

}  // namespace speedlab
