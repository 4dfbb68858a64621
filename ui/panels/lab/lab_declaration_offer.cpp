#include "ui/panels/lab/lab_declaration_offer.hpp"

#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

LabDeclarationOffer::LabDeclarationOffer(EditedLab& lab, ShowLabLine show_line)
    : lab_(lab), show_line_(std::move(show_line)), words_(plain_label()) {
  words_->setObjectName("lab-old-declarations");
  auto* button = new QPushButton("Update the Code");
  button->setObjectName("lab-redeclare");
  button->setAccessibleName(button->text());
  button->setToolTip("Writes the new declarations, and leaves the functions' bodies to you");
  connect(button, &QPushButton::clicked, this,
          [this] { showing_errors(this, [this] { rewrite(); }); });
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->addWidget(words_, 1);
  row->addWidget(button);
}

void LabDeclarationOffer::forget() {
  before_.clear();
  now_.clear();
  hide();
}

std::map<QString, std::string> LabDeclarationOffer::rewritten() const {
  std::map<QString, std::string> texts;
  if (before_ == now_ || lab_.kind() != EditedLab::Kind::own) return texts;
  const QStringList usual{"reference.cpp", "tests.cpp", "starter.cpp", "starter.cu",
                          "driver.cpp",    "driver.c",  "driver.cu"};
  for (const QString& name : usual + lab_.solutions()) {
    const std::string old = lab_.text_of(name);
    std::string text = old;
    for (std::size_t index = 0; index < now_.size(); ++index)
      text = redeclared(text, before_[index], now_[index]);
    if (text != old) texts[name] = text;
  }
  return texts;
}

void LabDeclarationOffer::follow(const Workload& workload) {
  now_ = lab_functions(workload);
  if (before_.empty()) before_ = now_;
  QStringList names;
  for (const auto& [name, text] : rewritten()) names << name;
  words_->setText("An old declaration still stands in " + names.join(", ") + ".");
  setVisible(!names.isEmpty());
}

void LabDeclarationOffer::rewrite() {
  const std::map<QString, std::string> texts = rewritten();
  before_ = now_;
  hide();
  for (const auto& [name, text] : texts) lab_.edit(name, text);
  if (texts.empty()) return;
  const auto& [name, text] = *texts.begin();
  show_line_(name, line_of_definition(text, now_.front().name).value_or(0));
}

}  // namespace speedlab
