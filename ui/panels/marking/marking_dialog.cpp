#include "ui/panels/marking/marking_dialog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QBuffer>
#include <QDesktopServices>
#include <QUrl>

#include <algorithm>

#include "compute/analysis/gradebook.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"
#include "compute/platform/system.hpp"
#include "ui/common/file_dialogs.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

constexpr const char* submissions_key = "marking/submissions";
constexpr const char* marks_folder_key = "marking/folder";
constexpr const char* hide_names_key = "marking/hide_names";

QString marking_task(const Workload& workload, const Plan& plan,
                     const std::vector<std::string>& flags,
                     const std::optional<Launcher>& launcher) {
  std::vector<std::string_view> backends;
  backends.reserve(plan.backends.size());
  for (const Backend backend : plan.backends) backends.push_back(title_of(backend));
  std::string place = "this computer";
  if (launcher && !launcher->is_local())
    place = launcher->name.empty() ? launcher->command : launcher->name;
  return qt(fmt::format(
      "{} · {} · block {} · {}{}{} · on {}\nThese come from the form in the main window.",
      problem_title(workload, plan.sizes.front()), count_of(plan.threads.front(), "thread"),
      plan.blocks.front().text("×"), fmt::join(backends, ", "), flags.empty() ? "" : " · ",
      fmt::join(flags, " "), place));
}

/// A question of two answers, hidden until it is asked.
void set_up_question(QComboBox& box, const char* name, const QString& question,
                     const QStringList& answers) {
  box.setObjectName(name);
  box.setAccessibleName(question);
  box.setPlaceholderText(question);
  box.addItems(answers);
  box.hide();
}

/// Whether the first answer is chosen, if any is.
std::optional<bool> answer_in(const QComboBox& box) {
  return box.currentIndex() < 0 ? std::nullopt : std::optional(box.currentIndex() == 0);
}

void open_outside(QWidget* parent, const std::filesystem::path& path) {
  if (QDesktopServices::openUrl(QUrl::fromLocalFile(qt(std::filesystem::absolute(path).string()))))
    return;
  show_error(parent, "No program here opens " + qt(path.string()));
}

}  // namespace

MarkingDialog::MarkingDialog(QWidget* parent, Session& session, QSettings& settings,
                             const Plan& plan, std::vector<std::string> flags,
                             std::optional<Launcher> launcher, const QString& lab_place)
    : QDialog(parent),
      settings_(settings),
      marking_{text_of(plan), {}, {}, std::move(flags)},
      launcher_(std::move(launcher)),
      run_(session),
      state_(plain_label("Choose a folder with a file or a subfolder for each student.")) {
  marking_.plan.lab = plan.lab;
  marking_.lab_place = lab_place.toStdString();
  setObjectName("marking-dialog");
  setWindowTitle("Mark a class");
  setModal(true);
  submissions_->setObjectName("submissions");
  submissions_->setText(settings.value(submissions_key).toString());
  folder_->setObjectName("marks-folder");
  folder_->setText(settings.value(marks_folder_key).toString());
  hide_names_->setObjectName("hide-names");
  hide_names_->setChecked(settings.value(hide_names_key).toBool());
  no_sandbox_->setObjectName("no-sandbox");
  set_up_question(*names_, "canvas-names", "Whose are the files?",
                  {"Canvas named the files", "Each file is another student's"});
  set_up_question(
      *subfolders_, "subfolders", "What are the subfolders?",
      {"Each subfolder is another student's", "The subfolders are parts of one submission"});
  state_->setObjectName("marking-state");
  state_->setTextInteractionFlags(Qt::TextSelectableByMouse);

  auto* form = new QFormLayout(fields_);
  form->setContentsMargins(0, 0, 0, 0);
  add_folder_row(*form, "&Submissions", submissions_);
  add_folder_row(*form, "Ma&rks folder", folder_);
  form->addRow("", hide_names_);
  auto* column = new QVBoxLayout(this);
  column->addWidget(plain_label(
      marking_task(workload_of(plan, session.catalog()), plan, marking_.flags, launcher_)));
  column->addWidget(fields_);
  column->addWidget(state_);
  column->addWidget(no_sandbox_);
  column->addWidget(names_);
  column->addWidget(subfolders_);
  column->addWidget(marks_, 1);
  column->addLayout(make_buttons());
  no_sandbox_->hide();
  connect_marking();
  refresh();
  resize(parent->size() * 0.85);
}

void MarkingDialog::add_folder_row(QFormLayout& form, const QString& title, QLineEdit* line) {
  auto* browse = new QPushButton("Choose…");
  browse->setAutoDefault(false);
  connect(browse, &QPushButton::clicked, this, [this, line] {
    const QString folder = ask_folder(this, settings_, "Choose a folder");
    if (!folder.isEmpty()) line->setText(folder);
  });
  connect(line, &QLineEdit::textChanged, this, &MarkingDialog::refresh);
  auto* label = new QLabel(title);
  label->setBuddy(line);
  auto* row = new QHBoxLayout;
  row->addWidget(line, 1);
  row->addWidget(browse);
  form.addRow(label, row);
}

QLayout* MarkingDialog::make_buttons() {
  auto* row = new QHBoxLayout;
  const auto add = [&](QPushButton* button, const char* name, const std::function<void()>& act) {
    button->setObjectName(name);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, act] { showing_errors(this, act); });
    row->addWidget(button);
  };
  add(feedback_, "open-feedback", [this] { open_feedback(); });
  add(open_folder_, "open-marks", [this] { open_outside(this, published_); });
  add(export_, "export-leaderboard", [this] { export_leaderboard(); });
  row->addStretch();
  add(start_, "start-marking", [this] { run_.is_running() ? run_.cancel() : start(); });
  add(new QPushButton("Close"), "close-marking", [this] { reject(); });
  feedback_->setToolTip("The page for the student who is selected in the table");
  open_folder_->setToolTip("It holds gradebook.csv, the leaderboard and everyone's feedback");
  return row;
}

void MarkingDialog::connect_marking() {
  const auto show_progress = [this] { state_->setText(qt(marks_summary(marks_->gradebook()))); };
  connect(&run_, &MarkingRun::listed, this, [this, show_progress](const std::vector<Mark>& marks) {
    marks_->show_marks({"", "", "", marks});
    show_progress();
  });
  connect(&run_, &MarkingRun::marked, this,
          [this, show_progress](std::size_t index, const Mark& mark) {
            marks_->show_mark(index, mark);
            show_progress();
          });
  connect(&run_, &MarkingRun::waiting, state_, &QLabel::setText);
  connect(&run_, &MarkingRun::finished, this, &MarkingDialog::show_outcome);
  connect(&run_, &MarkingRun::failed, this, &MarkingDialog::show_end);
  connect(&run_, &MarkingRun::lacks_sandbox, this, [this](const QString& reason) {
    no_sandbox_->show();
    show_end("The submissions would run without a sandbox, and could read and change your files. " +
             reason);
  });
  connect(&run_, &MarkingRun::asks, this,
          [this](LayoutQuestion::About about, const QString& doubt) {
            (about == LayoutQuestion::About::names ? names_ : subfolders_)->show();
            show_end(doubt + " Choose below, and click Mark.");
          });
  for (QComboBox* question : {names_, subfolders_}) {
    connect(submissions_, &QLineEdit::textChanged, question, [question] {
      question->setCurrentIndex(-1);
      question->hide();
    });
  }
  connect(no_sandbox_, &QCheckBox::toggled, this, &MarkingDialog::refresh);
  connect(hide_names_, &QCheckBox::toggled, this, [this](bool hidden) {
    marks_->show_leaderboard(hidden);
    if (!published_.empty())
      state_->setText("Click Mark to write the folder's leaderboard.svg anew. The marks are kept.");
  });
  // The last class's marks must not be written over by the next one's.
  connect(submissions_, &QLineEdit::textChanged, folder_, &QLineEdit::clear);
  connect(&marks_->table(), &QTableWidget::itemSelectionChanged, this, &MarkingDialog::refresh);
  connect(&marks_->table(), &QTableWidget::doubleClicked, feedback_, &QPushButton::click);
}

void MarkingDialog::start() {
  settings_.setValue(submissions_key, submissions_->text());
  settings_.setValue(marks_folder_key, folder_->text());
  settings_.setValue(hide_names_key, hide_names_->isChecked());
  marking_.submissions = submissions_->text().toStdString();
  marking_.folder = folder_->text().toStdString();
  marking_.hides_names = hide_names_->isChecked();
  marking_.layout = {answer_in(*names_), answer_in(*subfolders_)};
  published_.clear();
  marks_->show_marks({});
  state_->setText("Reading the submissions…");
  run_.start(marking_, {launcher_, Terminal::none, !no_sandbox_->isChecked()});
  refresh();
}

void MarkingDialog::show_outcome(const MarkingOutcome& outcome) {
  const Gradebook& gradebook = outcome.gradebook;
  marks_->show_marks(gradebook);
  marks_->show_leaderboard(hide_names_->isChecked());
  QStringList sentences{qt(marks_summary(gradebook)), qt(marks_advice(gradebook)),
                        qt(outcome.broken_off)};
  if (!gradebook.title.empty()) {
    published_ = outcome.folder;
    sentences << "The gradebook is " + qt((published_ / "gradebook.csv").string());
  }
  for (const std::string& note : outcome.notes) sentences << "\n" + qt(note);
  sentences.removeAll(QString());
  if (marks_->has_leaderboard() && std::ranges::all_of(gradebook.marks, &Mark::is_final)) {
    marks_->setCurrentIndex(1);
  }
  show_end(sentences.join(' '));
}

void MarkingDialog::show_end(const QString& state) {
  state_->setText(state);
  refresh();
  if (closes_at_end_) reject();
}

void MarkingDialog::refresh() {
  const bool running = run_.is_running();
  const std::vector<Mark>& marks = marks_->gradebook().marks;
  const bool is_part_done = !published_.empty() && !std::ranges::all_of(marks, &Mark::is_final);
  const bool lacks_consent = !no_sandbox_->isHidden() && !no_sandbox_->isChecked();
  const char* idle_title = is_part_done ? "Resu&me" : "&Mark";
  start_->setText(running ? "&Cancel" : idle_title);
  start_->setEnabled(running || (!submissions_->text().isEmpty() && !lacks_consent));
  fields_->setEnabled(!running);
  for (QWidget* answer : std::initializer_list<QWidget*>{no_sandbox_, names_, subfolders_})
    answer->setEnabled(!running);
  folder_->setPlaceholderText(
      submissions_->text().isEmpty()
          ? "Beside the submissions"
          : qt(usual_marks_folder(submissions_->text().toStdString()).string()));
  const Mark* chosen = marks_->chosen();
  feedback_->setEnabled(!published_.empty() && chosen != nullptr && !chosen->page.empty());
  open_folder_->setEnabled(!published_.empty());
  export_->setEnabled(marks_->has_leaderboard());
}

void MarkingDialog::open_feedback() {
  if (const Mark* chosen = marks_->chosen()) open_outside(this, published_ / chosen->page);
}

void MarkingDialog::export_leaderboard() {
  const QString path = ask_file_to_save(this, settings_, "leaderboard", {"PNG picture", "png"});
  if (path.isEmpty()) return;
  QBuffer bytes;
  marks_->leaderboard(hide_names_->isChecked(), 1920).save(&bytes, "PNG");
  write_file(path.toStdString(), bytes.data().toStdString());
}

void MarkingDialog::reject() {
  if (!run_.is_running()) {
    QDialog::reject();
    return;
  }
  closes_at_end_ = true;
  state_->setText("Ending…");
  run_.cancel();
}

}  // namespace speedlab
