#include "ui/panels/lessons/guess_form.hpp"

#include <QRadioButton>

#include "compute/formats/lesson_json.hpp"
#include "ui/panels/lessons/study_style.hpp"

namespace speedlab {

GuessForm::GuessForm(GuessPrompt prompt, const QString& earlier) : prompt_(std::move(prompt)) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(fontMetrics().height() / 2);
  layout->addWidget(plain_label(prompt_.text));
  if (prompt_.kind == GuessPrompt::Kind::choice) {
    add_choices(*layout, earlier);
  } else {
    add_field(*layout, earlier);
  }
}

void GuessForm::add_choices(QVBoxLayout& layout, const QString& earlier) {
  int index = 0;
  for (const GuessChoice& choice : prompt_.choices) {
    auto* button = new QRadioButton(QString(choice.label).replace('&', "&&"));
    button->setObjectName(QString("guess-choice-%1").arg(index + 1));
    button->setAccessibleName(choice.label);
    button->setChecked(choice.label == earlier);
    choices_.addButton(button, index++);
    layout.addWidget(button);
    if (index == 1 || button->isChecked()) setFocusProxy(button);
  }
  connect(&choices_, &QButtonGroup::idToggled, this, &GuessForm::changed);
}

void GuessForm::add_field(QVBoxLayout& layout, const QString& earlier) {
  field_ = new QLineEdit(earlier.endsWith(unit()) ? earlier.chopped(unit().size()) : earlier);
  field_->setObjectName("guess-field");
  field_->setAccessibleName(prompt_.text);
  field_->setMaxLength(longest_question);
  setFocusProxy(field_);
  connect(field_, &QLineEdit::textChanged, this, &GuessForm::changed);
  if (prompt_.kind == GuessPrompt::Kind::words) {
    layout.addWidget(field_);
    return;
  }
  auto* row = new QHBoxLayout;
  row->addWidget(field_, 1);
  row->addWidget(plain_label(unit()), 1);
  layout.addLayout(row);
  QLabel* hint = study_note("guess-hint");
  hint->setText(prompt_.kind == GuessPrompt::Kind::ratio
                    ? "A number above 0, where 1 means no difference."
                    : "A number from 0 to 100.");
  layout.addWidget(hint);
}

QString GuessForm::unit() const {
  if (prompt_.kind == GuessPrompt::Kind::words) return "";
  return prompt_.kind == GuessPrompt::Kind::ratio ? "×" : "%";
}

QString GuessForm::guess() const {
  if (field_ == nullptr)
    return choices_.checkedId() < 0 ? QString() : prompt_.choices.at(choices_.checkedId()).label;
  if (prompt_.kind == GuessPrompt::Kind::words) return field_->text().trimmed();
  const std::optional<double> number = guessed_number(prompt_.kind, field_->text());
  return number ? QString::number(*number) + unit() : QString();
}

}  // namespace speedlab
