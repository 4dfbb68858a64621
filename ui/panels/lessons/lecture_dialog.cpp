#include "ui/panels/lessons/lecture_dialog.hpp"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/platform/system.hpp"
#include "ui/common/file_dialogs.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

constexpr const char* last_lecture_key = "lessons/lecture";

}  // namespace

LectureDialog::LectureDialog(QWidget* parent, QSettings& settings, std::vector<Lesson> built_in)
    : QDialog(parent), settings_(settings), built_in_(std::move(built_in)) {
  setObjectName("lecture-dialog");
  setWindowTitle("Lecture");
  rows_->setObjectName("lecture-lessons");
  rows_->setAccessibleName("Lessons");
  rows_->setDragDropMode(QAbstractItemView::InternalMove);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QPushButton* start = buttons->addButton("S&tart", QDialogButtonBox::AcceptRole);
  start->setDefault(true);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  const auto offer_start = [this, start] { start->setEnabled(!lecture().empty()); };
  connect(rows_, &QListWidget::itemChanged, this, offer_start);
  connect(rows_->model(), &QAbstractItemModel::rowsInserted, this, offer_start);

  auto* middle = new QHBoxLayout;
  middle->addWidget(rows_, 1);
  middle->addLayout(make_tools());
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(plain_label("Tick the lessons to give, and put them in order."));
  layout->addLayout(middle);
  layout->addWidget(buttons);
  resize(75 * fontMetrics().averageCharWidth(), 27 * fontMetrics().height());

  Lecture last;
  for (const QString& lesson : settings.value(last_lecture_key).toStringList())
    last.push_back(lesson.toStdString());
  show_lecture(last);
}

QLayout* LectureDialog::make_tools() {
  auto* tools = new QVBoxLayout;
  const auto add = [&](const char* name, const char* title, const std::function<void()>& act) {
    auto* button = new QPushButton(title);
    button->setObjectName(name);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, act] { showing_errors(this, act); });
    tools->addWidget(button);
  };
  add("lesson-up", "&Up", [this] { move_row(-1); });
  add("lesson-down", "&Down", [this] { move_row(1); });
  add("add-lesson", "&Add a Lesson File…", [this] {
    const QString path = ask_file_to_open(this, settings_, "Add a lesson", lesson_file);
    if (path.isEmpty()) return;
    Lecture longer = lecture();
    longer.push_back(path.toStdString());
    show_lecture(longer);
  });
  tools->addStretch();
  add("open-lecture", "&Open Lecture…", [this] {
    const QString path = ask_file_to_open(this, settings_, "Open a lecture", lecture_file);
    if (!path.isEmpty()) show_lecture(load_lecture(path.toStdString()));
  });
  add("save-lecture", "&Save Lecture…", [this] {
    if (lecture().empty()) throw InputError("Tick a lesson first.");
    const std::string path = ask_file_to_save(this, settings_, "week", lecture_file).toStdString();
    if (!path.empty()) write_file(path, lecture_json(lecture(), path));
  });
  return tools;
}

void LectureDialog::add_row(const std::string& lesson, bool is_ticked) {
  const auto known = std::ranges::find(built_in_, lesson, &Lesson::name);
  auto* row = new QListWidgetItem(known != built_in_.end() ? qt(known->text.title)
                                                           : QFileInfo(qt(lesson)).fileName());
  row->setData(Qt::UserRole, qt(lesson));
  row->setCheckState(is_ticked ? Qt::Checked : Qt::Unchecked);
  rows_->addItem(row);
}

void LectureDialog::show_lecture(const Lecture& lecture) {
  rows_->clear();
  for (const std::string& lesson : lecture) add_row(lesson, true);
  for (const Lesson& lesson : built_in_) {
    if (std::ranges::count(lecture, lesson.name) == 0) add_row(lesson.name, false);
  }
}

void LectureDialog::move_row(int by) {
  const int from = rows_->currentRow();
  if (from < 0 || from + by < 0 || from + by >= rows_->count()) return;
  rows_->insertItem(from + by, rows_->takeItem(from));
  rows_->setCurrentRow(from + by);
}

Lecture LectureDialog::lecture() const {
  Lecture ticked;
  for (int row = 0; row < rows_->count(); ++row) {
    if (rows_->item(row)->checkState() == Qt::Checked)
      ticked.push_back(rows_->item(row)->data(Qt::UserRole).toString().toStdString());
  }
  return ticked;
}

void LectureDialog::done(int result) {
  QStringList names;
  for (const std::string& lesson : lecture()) names << qt(lesson);
  settings_.setValue(last_lecture_key, names);
  QDialog::done(result);
}

}  // namespace speedlab
