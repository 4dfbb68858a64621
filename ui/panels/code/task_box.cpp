#include "ui/panels/code/task_box.hpp"

#include <QLineEdit>

#include "compute/base/errors.hpp"
#include "compute/formats/code_text.hpp"
#include "ui/common/form_field.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/code/starter_page.hpp"
#include "ui/panels/form/field_hints.hpp"

namespace speedlab {
namespace {

/// By its text alone, since a file that is half written may not load.
Backend likely_backend(const OpenFile& file) {
  try {
    return make_code_file(file.name().toStdString(), file.saved, nullptr).backend;
  } catch (const InputError&) {
    const std::optional<Language> language = language_of(file.name().toStdString());
    if (language == Language::opencl) return Backend::opencl;
    return language == Language::cuda ? Backend::cuda : Backend::serial;
  }
}

}  // namespace

TaskBox::TaskBox(const Tasks& tasks, QSettings& settings)
    : tasks_(tasks),
      settings_(settings),
      workloads_(choice_box("file-workload")),
      description_(plain_label()),
      solve_(plain_label()),
      error_(plain_label()) {
  workloads_->setPlaceholderText("No workload");
  workloads_->setAccessibleName("This file's workload");
  workloads_->setToolTip("The workload or lab that this file solves");
  connect(workloads_, &QComboBox::activated, this,
          [this] { Q_EMIT workload_chosen(workloads_->currentData().toString()); });
  description_->setObjectName("task-description");
  solve_->setObjectName("task-solve");
  solve_->setFont(code_font());
  solve_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  error_->setObjectName("task-error");
  auto* more = new QToolButton;
  more->setObjectName("task-change");
  more->setText("More…");
  more->setAccessibleName("More settings, in Compare");
  more->setToolTip("The options, runs and machine are set in Compare");
  more->setAutoRaise(true);
  connect(more, &QToolButton::clicked, this, &TaskBox::settings_wanted);

  top_->addWidget(workloads_, 1);
  auto* row = new QHBoxLayout(settings_row_);
  row->setContentsMargins(0, 0, 0, 0);
  add_setting(Dimension::size, "task-size", "Size");
  add_setting(Dimension::threads, "task-threads", "Threads");
  add_setting(Dimension::ranks, "task-ranks", "Ranks");
  add_setting(Dimension::block, "task-block", "Block");
  row->addStretch();
  row->addWidget(more);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(4);
  layout->addLayout(top_);
  auto* words = new QVBoxLayout(words_);
  words->setContentsMargins(0, 0, 0, 0);
  words->setSpacing(4);
  words->addWidget(description_);
  words->addWidget(solve_);
  layout->addWidget(words_);
  layout->addWidget(settings_row_);
  layout->addWidget(error_);
}

void TaskBox::add_setting(Dimension field, const QString& name, const QString& title) {
  QComboBox* box = typed_box(name);
  box->setAccessibleName(title + " of this file's runs");
  box->setToolTip("One value or a list. Compare has the same.");
  box->setMinimumContentsLength(field == Dimension::size ? 10 : 5);
  auto* label = new QLabel(title);
  label->setBuddy(box);
  settings_row_->layout()->addWidget(label);
  settings_row_->layout()->addWidget(box);
  fields_[field] = {label, box};
  connect(box, &QComboBox::editTextChanged, this, [this, field](const QString& text) {
    Q_EMIT setting_typed(field, text);
    check_settings();
  });
  connect(box->lineEdit(), &QLineEdit::returnPressed, this, &TaskBox::run_wanted);
}

void TaskBox::show_setting(Dimension field, const QStringList& presets,
                           const std::optional<std::string>& text, bool applies) {
  const auto& [label, box] = fields_.at(field);
  label->setVisible(applies);
  box->setVisible(applies);
  const QSignalBlocker quiet(box);
  box->setCurrentText(qt(text.value_or("")));
  set_presets(*box, presets);
}

void TaskBox::check_settings() {
  try {
    plan_for_task(tasks_, workload_, std::nullopt, settings_, cpu_);
    error_->clear();
  } catch (const InputError& error) {
    error_->setText("✗ " + qt(error.what()).section('\n', 0, 0));
  }
  error_->setVisible(!error_->text().isEmpty());
}

void TaskBox::show_task(const OpenFile* file, const CpuInfo& cpu) {
  list_tasks(*workloads_, tasks_);
  const bool is_program = file != nullptr && file->is_whole_program();
  const bool solves = file != nullptr && !is_program;
  const std::optional<Workload> workload =
      solves ? tasks_.find(file->workload.toStdString()) : std::nullopt;
  workloads_->setEnabled(solves);
  workloads_->setCurrentIndex(workload ? workloads_->findData(file->workload) : -1);
  for (QWidget* part : std::initializer_list<QWidget*>{solve_, settings_row_, error_})
    part->setVisible(workload.has_value());
  description_->show();
  if (workload) {
    describe(*file, *workload, cpu);
  } else if (is_program) {
    description_->setText(file->name() +
                          " is a whole program. Check runs its main, and finds its faults.");
  } else if (solves) {
    description_->setText(QString("%1 is for %2. Open that lab, or choose a workload.")
                              .arg(file->name(), file->workload));
  } else {
    description_->setText(
        "No file of your own is open. Run saves these files, and turns to Compare.");
  }
}

void TaskBox::describe(const OpenFile& file, const Workload& workload, const CpuInfo& cpu) {
  constexpr qsizetype longest = 400;  // A lab's own words must leave room for the results.
  const QString words = qt(workload.description).simplified();
  description_->setHidden(words.isEmpty());
  description_->setText(words.size() > longest ? words.left(longest) + "…" : words);
  description_->setToolTip(words.size() > longest ? plain_tooltip(qt(workload.description)) : "");
  const Backend backend = likely_backend(file);
  solve_->setText(qt(solve_declaration(workload, backend)));
  workload_ = workload.id;
  cpu_ = cpu;
  const PlanText text = text_for_task(tasks_, workload.id, settings_, cpu);
  show_setting(Dimension::size, size_presets(workload), text.sizes,
               !text.lab || !text.lab->is_students_copy);
  fields_.at(Dimension::size)
      .first->setText(workload.has_more_sizes() ? qt(workload.size.name) : "Size");
  show_setting(Dimension::threads, thread_presets(cpu), text.threads,
               axis_of(backend) == Axis::threads);
  show_setting(Dimension::ranks, rank_presets(cpu), text.ranks, has_ranks(backend));
  show_setting(Dimension::block, block_presets(), text.blocks, axis_of(backend) == Axis::block);
  check_settings();
}

}  // namespace speedlab
