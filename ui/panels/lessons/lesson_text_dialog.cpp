#include "ui/panels/lessons/lesson_text_dialog.hpp"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

#include "compute/formats/lesson_json.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

std::optional<LessonText> ask_lesson_text(QWidget* parent, const LessonText& lesson_text) {
  QDialog dialog(parent);
  dialog.setObjectName("lesson-text-dialog");
  dialog.setWindowTitle("Save the form as a lesson");
  dialog.setMinimumWidth(70 * dialog.fontMetrics().averageCharWidth());
  auto* title = new QLineEdit(qt(lesson_text.title));
  title->setObjectName("title");
  title->setMaxLength(longest_title);
  auto* question = new QLineEdit(qt(lesson_text.question));
  question->setObjectName("question");
  question->setMaxLength(longest_question);
  auto* explanation = new QPlainTextEdit(qt(lesson_text.explanation));
  explanation->setTabChangesFocus(true);
  auto* view = new QComboBox;
  for (const QString id : view_ids) view->addItem(id.front().toUpper() + id.sliced(1));
  view->setCurrentIndex(static_cast<int>(lesson_text.view));
  QLabel* note = plain_label();
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);

  auto* layout = new QFormLayout(&dialog);
  layout->addRow("&Title", title);
  layout->addRow("&Question for the class", question);
  layout->addRow("&Explanation", explanation);
  layout->addRow("&View to show", view);
  layout->addRow(note);
  layout->addRow(buttons);

  const auto check = [&] {
    QString fault;
    if (title->text().trimmed().isEmpty()) fault = "A lesson needs a title.";
    if (explanation->toPlainText().size() > longest_explanation) {
      fault = QString("The explanation may have %1 characters.").arg(longest_explanation);
    }
    note->setText(fault.isEmpty() ? "Leave figures out of the words: they come from each run."
                                  : fault);
    buttons->button(QDialogButtonBox::Save)->setEnabled(fault.isEmpty());
  };
  QObject::connect(title, &QLineEdit::textChanged, &dialog, check);
  QObject::connect(explanation, &QPlainTextEdit::textChanged, &dialog, check);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  check();

  if (dialog.exec() != QDialog::Accepted) return std::nullopt;
  return LessonText{
      title->text().simplified().toStdString(), question->text().simplified().toStdString(),
      explanation->toPlainText().trimmed().toStdString(), static_cast<View>(view->currentIndex())};
}

}  // namespace speedlab
