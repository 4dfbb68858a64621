#include "ui/panels/code/task_box.hpp"

#include "compute/analysis/labels.hpp"
#include "compute/base/errors.hpp"
#include "compute/formats/code_text.hpp"
#include "ui/common/form_field.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/code/starter_page.hpp"

namespace speedlab {
namespace {

/// By its text alone, since a file that is half written may not load.
Backend likely_backend(const OpenFile& file) {
  try {
    return make_code_file(file.name().toStdString(), file.saved, nullptr).backend;
  } catch (const InputError&) {
    return language_of(file.name().toStdString()) == Language::cuda ? Backend::cuda
                                                                    : Backend::serial;
  }
}

std::string setting_words(const Workload& workload, const Plan& plan, Backend backend) {
  const PlanText text = text_of(plan);
  std::vector<std::string> parts{plan.sizes.size() == 1 ? size_label(workload, plan.sizes.front())
                                                        : "Sizes " + text.sizes.value_or("")};
  if (axis_of(backend) == Axis::threads) parts.push_back("threads: " + text.threads.value_or(""));
  if (axis_of(backend) == Axis::block) parts.push_back("block: " + text.blocks.value_or(""));
  return join_parts(parts, " · ");
}

}  // namespace

TaskBox::TaskBox(const Tasks& tasks, QSettings& settings)
    : tasks_(tasks),
      settings_(settings),
      workloads_(choice_box("file-workload")),
      description_(plain_label()),
      solve_(plain_label()),
      setting_(plain_label()) {
  workloads_->setPlaceholderText("No workload");
  workloads_->setAccessibleName("This file's workload");
  workloads_->setToolTip("The workload or lab that this file solves");
  connect(workloads_, &QComboBox::activated, this,
          [this] { Q_EMIT workload_chosen(workloads_->currentData().toString()); });
  description_->setObjectName("task-description");
  solve_->setObjectName("task-solve");
  solve_->setFont(code_font());
  solve_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  setting_->setObjectName("task-setting");
  setting_->setForegroundRole(QPalette::PlaceholderText);
  change_->setObjectName("task-change");
  change_->setText("Change in Compare");
  change_->setToolTip("The size, threads, block and machine are those of Compare");
  change_->setAutoRaise(true);
  connect(change_, &QToolButton::clicked, this, &TaskBox::settings_wanted);

  top_->addWidget(workloads_, 1);
  auto* bottom = new QHBoxLayout;
  bottom->addWidget(setting_, 1);
  bottom->addWidget(change_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(4);
  layout->addLayout(top_);
  layout->addWidget(description_);
  layout->addWidget(solve_);
  layout->addLayout(bottom);
}

void TaskBox::show_task(const OpenFile* file, const CpuInfo& cpu) {
  list_tasks(*workloads_, tasks_);
  const bool is_program = file != nullptr && file->is_whole_program();
  const bool solves = file != nullptr && !is_program;
  const std::optional<Workload> workload =
      solves ? tasks_.find(file->workload.toStdString()) : std::nullopt;
  workloads_->setEnabled(solves);
  workloads_->setCurrentIndex(workload ? workloads_->findData(file->workload) : -1);
  for (QWidget* part : std::initializer_list<QWidget*>{solve_, setting_, change_})
    part->setVisible(workload.has_value());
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
        "No file with a solve is open. Run saves these files, and turns to Compare.");
  }
}

void TaskBox::describe(const OpenFile& file, const Workload& workload, const CpuInfo& cpu) {
  constexpr qsizetype longest = 400;  // A lab's own words must leave room for the results.
  const QString words = qt(workload.description).simplified();
  description_->setText(words.size() > longest ? words.left(longest) + "…" : words);
  description_->setToolTip(words.size() > longest ? plain_tooltip(qt(workload.description)) : "");
  const Backend backend = likely_backend(file);
  solve_->setText(qt(solve_declaration(workload, backend)));
  try {
    const Plan plan = plan_for_task(tasks_, workload.id, std::nullopt, settings_, cpu);
    setting_->setText(qt(setting_words(workload, plan, backend)));
  } catch (const InputError& error) {
    setting_->setText(qt(error.what()).section('\n', 0, 0));
  }
}

}  // namespace speedlab
