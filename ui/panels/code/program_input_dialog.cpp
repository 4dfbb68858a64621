#include "ui/panels/code/program_input_dialog.hpp"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPushButton>

#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

QLineEdit* program_field(const char* name, const QString& text, const char* hint) {
  auto* field = new QLineEdit(text);
  field->setObjectName(name);
  field->setPlaceholderText(hint);
  return field;
}

}  // namespace

ProgramInputDialog::ProgramInputDialog(QWidget* parent, const ProgramInput& input)
    : QDialog(parent),
      source_(input.source),
      arguments_(program_field("program-arguments", input.arguments, "Such as: 1024 photo.pgm")),
      input_file_(program_field("program-input-file", input.input_file,
                                "A file that holds what you would type")),
      other_files_(program_field("program-other-files", input.other_files,
                                 "Those beside it are found by themselves")) {
  setObjectName("program-input-dialog");
  setWindowTitle("Input of " + QFileInfo(source_).fileName());
  auto* form = new QFormLayout(this);
  form->addRow(
      plain_label("Check runs a whole program among copies of the files in its folder, so it can "
                  "read them and cannot change them. Paths begin at that folder."));
  form->addRow("&Arguments", arguments_);
  add_file_field(*form, "&Standard input", input_file_, false);
  add_file_field(*form, "&Other source files", other_files_, true);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* check = buttons->addButton("Chec&k", QDialogButtonBox::AcceptRole);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  form->addRow(buttons);
  check->setDefault(true);
  const int width = 85 * fontMetrics().averageCharWidth();
  resize(width, heightForWidth(width));
}

void ProgramInputDialog::add_file_field(QFormLayout& form, const QString& title, QLineEdit* field,
                                        bool is_list) {
  auto* choose = new QPushButton(is_list ? "Add…" : "Choose…");
  choose->setObjectName(field->objectName() + "-choose");
  choose->setAutoDefault(false);
  connect(choose, &QPushButton::clicked, this,
          [this, field, is_list] { choose_files(*field, is_list); });
  auto* row = new QHBoxLayout;
  row->addWidget(field, 1);
  row->addWidget(choose);
  auto* label = new QLabel(title);
  label->setBuddy(field);
  form.addRow(label, row);
}

void ProgramInputDialog::choose_files(QLineEdit& field, bool is_list) {
  const QDir folder = QFileInfo(source_).dir();
  QFileDialog dialog(this, is_list ? "Add source files" : "Choose the standard input",
                     folder.path());
  dialog.setFileMode(is_list ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
  if (dialog.exec() != QDialog::Accepted) return;
  for (const QString& chosen : dialog.selectedFiles()) {
    const QString path = folder.relativeFilePath(chosen);
    const QString word = path.contains(' ') ? '"' + path + '"' : path;
    field.setText(is_list ? (field.text() + ' ' + word).trimmed() : path);
  }
}

ProgramInput ProgramInputDialog::input() const {
  return {source_, arguments_->text().trimmed(), input_file_->text().trimmed(),
          other_files_->text().trimmed()};
}

}  // namespace speedlab
