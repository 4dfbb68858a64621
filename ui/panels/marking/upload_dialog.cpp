#include "ui/panels/marking/upload_dialog.hpp"

#include <QDialogButtonBox>
#include <QGridLayout>

#include <fmt/format.h>

#include "compute/base/quantities.hpp"
#include "ui/common/file_dialogs.hpp"
#include "ui/common/icons.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

UploadDialog::UploadDialog(QWidget* parent, QSettings& settings, std::filesystem::path folder,
                           std::function<void(const Gradebook&)> on_written)
    : QDialog(parent), folder_(std::move(folder)), on_written_(std::move(on_written)) {
  setObjectName("upload-dialog");
  setWindowTitle("Files for Moodle or Canvas");
  setAttribute(Qt::WA_DeleteOnClose);
  const auto name = [](QWidget* widget, const char* id, const QString& title) {
    widget->setObjectName(id);
    widget->setAccessibleName(title);
  };
  name(file_, "upload-sheet", "Your download");
  name(browse_, "choose-upload-sheet", "Choose your download");
  name(column_, "upload-column", "The column that gets the grades");
  name(words_, "upload-words", "What was found and written");
  name(write_, "write-uploads", "Write files");
  browse_->setIcon(named_icon("folder2-open"));
  browse_->setAutoDefault(false);
  column_->setPlaceholderText("Choose a column");
  column_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  words_->setReadOnly(true);
  words_->setTabChangesFocus(true);
  auto* file_label = new QLabel("Your &download");
  file_label->setBuddy(file_);
  column_label_->setBuddy(column_);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  name(buttons->button(QDialogButtonBox::Close), "close-uploads", "Close");
  buttons->addButton(write_, QDialogButtonBox::ActionRole);

  auto* grid = new QGridLayout(this);
  grid->addWidget(
      plain_label("A copy of your file gets the grades, scaled to its maximum, and goes "
                  "among the marks. Nothing is sent anywhere."),
      0, 0, 1, 3);
  grid->addWidget(file_label, 1, 0);
  grid->addWidget(file_, 1, 1);
  grid->addWidget(browse_, 1, 2);
  grid->addWidget(column_label_, 2, 0);
  grid->addWidget(column_, 2, 1, 1, 2);
  grid->addWidget(words_, 3, 0, 1, 3);
  grid->addWidget(buttons, 4, 0, 1, 3);
  write_->setDefault(true);  // It must be in the dialog by now.
  resize(fontMetrics().height() * 38, fontMetrics().height() * 24);

  connect(browse_, &QPushButton::clicked, this, [this, &settings] {
    const QString path = ask_file_to_open(this, settings, "Choose the worksheet or the export",
                                          {"Grades", "csv *.tsv *.txt"});
    if (!path.isEmpty()) file_->setText(path);
  });
  const auto read_anew = [this] {
    column_->clear();
    read_sheet();
  };
  connect(file_, &QLineEdit::textChanged, this, read_anew);
  connect(column_, &QComboBox::currentIndexChanged, this, [this](int index) {
    if (index >= 0) read_sheet();
  });
  connect(write_, &QPushButton::clicked, this, &UploadDialog::write);
  connect(buttons, &QDialogButtonBox::rejected, this, &UploadDialog::reject);
  read_anew();
}

void UploadDialog::read_sheet() {
  QString words =
      "From Moodle, take the assignment's “Download grading worksheet”.\n\n"
      "From Canvas, take “Export” in Grades.";
  write_->setEnabled(false);
  try {
    if (!file_->text().isEmpty()) {
      const GradeSheet sheet = load_grade_sheet(file_->text().toStdString(), std::nullopt,
                                                column_->currentText().toStdString());
      words = qt(fmt::format(
          "This is {}, with {}. The grades go to “{}”{}.",
          sheet.system == GradeSystem::moodle ? "Moodle's worksheet" : "Canvas's export",
          count_of(std::ssize(sheet.students), "student"), sheet.cells.words(0, sheet.grade_column),
          sheet.most.empty() ? "" : ", whose maximum is " + sheet.most));
      write_->setEnabled(true);
    }
  } catch (const ColumnQuestion& question) {
    words = qt(question.what()) + " Choose the one that gets the grades.";
    if (column_->count() == 0) {
      for (const std::string& heading : question.headings) column_->addItem(qt(heading));
    }
  } catch (const InputError& error) {
    words = qt(error.what());
  }
  column_label_->setVisible(column_->count() > 0);
  column_->setVisible(column_->count() > 0);
  words_->setPlainText(words);
}

void UploadDialog::write() {
  set_busy(true);
  words_->setPlainText("Writing…");
  worker_ = std::jthread(
      [this, file = file_->text().toStdString(), column = column_->currentText().toStdString()] {
        try {
          const MarkingOutcome outcome =
              write_uploads({{load_grade_sheet(file, std::nullopt, column)}}, folder_);
          mailbox_.post([this, outcome] { show_written(outcome); });
        } catch (const std::exception& error) {
          mailbox_.post([this, reason = qt(error.what())] {
            set_busy(false);
            words_->setPlainText(reason);
          });
        }
      });
}

void UploadDialog::show_written(const MarkingOutcome& outcome) {
  set_busy(false);
  words_->setPlainText(qt_lines(outcome.notes).replace("\n", "\n\n"));
  on_written_(outcome.gradebook);
}

void UploadDialog::set_busy(bool is_busy) {
  is_busy_ = is_busy;
  for (QWidget* input : std::initializer_list<QWidget*>{file_, browse_, column_, write_})
    input->setEnabled(!is_busy);
}

/// The page must hear of marks that the writing changes.
void UploadDialog::reject() {
  if (!is_busy_) QDialog::reject();
}

}  // namespace speedlab
