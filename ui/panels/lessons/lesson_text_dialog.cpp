#include "ui/panels/lessons/lesson_text_dialog.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

#include "compute/analysis/lesson_outcome.hpp"
#include "compute/formats/lesson_json.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

std::optional<LessonText> ask_lesson_text(QWidget* parent, const LessonText& lesson_text,
                                          const Report* run,
                                          const std::vector<CodeFile>& own_files) {
  QDialog dialog(parent);
  dialog.setObjectName("lesson-text-dialog");
  dialog.setWindowTitle("Save as a lesson");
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
  // A lesson that has expectations keeps them, since its words rest on them.
  const bool has_own = !lesson_text.expectations.empty();
  const auto suggested = run != nullptr && !has_own ? expectation_from(*run) : std::nullopt;
  const std::vector<Expectation> expectations =
      suggested ? std::vector{suggested->second} : lesson_text.expectations;
  auto* expects = new QCheckBox("E&xpect this of each run, and say so where it is not true");
  expects->setObjectName("expects");
  expects->setChecked(true);
  std::vector<std::string> expected;
  expected.reserve(expectations.size());
  for (const Expectation& one : expectations) expected.push_back("• " + one.says);
  QLabel* note = plain_label();
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);

  auto* layout = new QFormLayout(&dialog);
  layout->addRow("&Title", title);
  layout->addRow("&Question for the class", question);
  layout->addRow("&Explanation", explanation);
  layout->addRow("&View to show", view);
  layout->addRow(expects);
  layout->addRow(plain_label(qt_lines(expected)));
  if (expectations.empty()) expects->hide();
  if (!own_files.empty()) {
    QStringList names;
    for (const CodeFile& file : own_files) names << qt(file.name);
    layout->addRow(plain_label("Whoever gets the lesson can read " + names.join(", ") +
                               ". A lab's hidden cases are left out."));
  }
  layout->addRow(note);
  layout->addRow(buttons);

  const auto check = [&] {
    QString fault;
    if (title->text().trimmed().isEmpty()) fault = "A lesson needs a title.";
    if (explanation->toPlainText().size() > longest_explanation) {
      fault = QString("The explanation may have %1 characters.").arg(longest_explanation);
    }
    note->setText(
        fault.isEmpty()
            ? "Leave figures out of the words, or name one as {time cuda}: they come from each run."
            : fault);
    buttons->button(QDialogButtonBox::Save)->setEnabled(fault.isEmpty());
  };
  QObject::connect(title, &QLineEdit::textChanged, &dialog, check);
  QObject::connect(explanation, &QPlainTextEdit::textChanged, &dialog, check);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  check();

  if (dialog.exec() != QDialog::Accepted) return std::nullopt;
  LessonText written{
      title->text().simplified().toStdString(), question->text().simplified().toStdString(),
      explanation->toPlainText().trimmed().toStdString(), static_cast<View>(view->currentIndex())};
  if (expects->isChecked()) {
    written.answer = suggested ? suggested->first : lesson_text.answer;
    written.expectations = expectations;
  }
  return written;
}

}  // namespace speedlab
