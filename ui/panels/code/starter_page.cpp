#include "ui/panels/code/starter_page.hpp"

#include <QBoxLayout>
#include <QSplitter>

#include "compute/base/errors.hpp"
#include "compute/code/opencl/kernel_program.hpp"
#include "compute/code/starters.hpp"
#include "ui/common/form_field.hpp"
#include "ui/common/icons.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

void list_tasks(QComboBox& box, const Tasks& tasks) {
  box.clear();
  for (const Workload& workload : tasks.catalog) box.addItem(qt(workload.title), qt(workload.id));
  if (!tasks.lab) return;
  if (const std::optional<Workload> lab = tasks.find(tasks.lab->id))
    box.addItem("Lab: " + qt(lab->title), qt(lab->id));
}

StarterPage::StarterPage(const Session& session, const Tasks& tasks)
    : session_(session),
      tasks_(tasks),
      workloads_(choice_box("starter-workload")),
      backends_(choice_box("starter-backend")),
      advice_(plain_label()),
      task_(plain_label()) {
  setObjectName("starter-page");
  const int line = fontMetrics().height();
  auto* choices = new QWidget;
  choices->setFixedWidth(18 * line);
  auto* column = new QVBoxLayout(choices);
  column->setContentsMargins(line, line, line, line);
  QLabel* title = plain_label("Write your own code");
  QFont large = font();
  large.setPointSizeF(1.5 * large.pointSizeF());
  large.setWeight(QFont::DemiBold);
  title->setFont(large);
  column->addWidget(title);
  column->addWidget(advice_);
  const auto add_choice = [&](const QString& name, QComboBox* box) {
    box->setAccessibleName(name + " of the starter");
    column->addSpacing(line / 2);
    column->addWidget(plain_label(name));
    column->addWidget(box);
  };
  connect(workloads_, &QComboBox::currentIndexChanged, this, &StarterPage::show_workload);
  connect(backends_, &QComboBox::currentIndexChanged, this, &StarterPage::show_starter);
  add_choice("Workload", workloads_);
  task_->setForegroundRole(QPalette::PlaceholderText);
  column->addWidget(task_);
  add_choice("Back end", backends_);

  auto* open = new QPushButton(named_icon("folder2-open"), "Open a File…");
  open->setObjectName("starter-open");
  create_->setObjectName("starter-create");
  create_->setIcon(named_icon("file-earmark-plus"));
  create_->setDefault(true);
  back_->setObjectName("starter-back");
  column->addSpacing(line / 2);
  column->addWidget(create_);
  column->addSpacing(line);
  column->addWidget(plain_label("Or go on with a file that you have."));
  column->addWidget(open);
  column->addWidget(back_);
  column->addStretch();
  connect(create_, &QPushButton::clicked, this, [this] {
    Q_EMIT copy_wanted(workload().toStdString(), backend(), preview_->text().toStdString());
  });
  connect(open, &QPushButton::clicked, this, &StarterPage::open_wanted);
  connect(back_, &QPushButton::clicked, this, &StarterPage::dismissed);

  preview_->setObjectName("starter-preview");
  preview_->setAccessibleName("The starter's code");
  preview_->setReadOnly(true);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(choices);
  auto* texts = new QSplitter(Qt::Vertical);
  texts->addWidget(lab_task_);
  texts->addWidget(preview_);
  texts->setChildrenCollapsible(false);
  texts->setSizes({6200, 3800});
  layout->addWidget(texts, 1);
  setFocusProxy(workloads_);
}

void StarterPage::resizeEvent(QResizeEvent* /*event*/) {
  constexpr int columns = 73;  // Of the plain files.
  preview_->set_text_size(std::clamp(preview_->text_size_to_fit(columns), 9, 11));
}

Backend StarterPage::backend() const {
  return static_cast<Backend>(backends_->currentData().toInt());
}

void StarterPage::offer(const QString& workload, bool can_go_back) {
  {
    const QSignalBlocker quiet(workloads_);
    list_tasks(*workloads_, tasks_);
    workloads_->setCurrentIndex(std::max(0, workloads_->findData(workload)));
  }
  back_->setVisible(can_go_back);
  show_workload();
}

void StarterPage::show_workload() {
  const std::optional<Workload> task = tasks_.find(workload().toStdString());
  if (!task) return;
  const Lab* lab = tasks_.lab && tasks_.lab->id == task->id ? &*tasks_.lab : nullptr;
  advice_->setText(lab != nullptr
                       ? "Read the task, and start from the code below it. Speedlab checks each "
                         "attempt, and shows its points."
                       : "Start from the code on the right, and make it faster. Speedlab checks "
                         "each attempt, and times it against the textbook code.");
  task_->setText(qt(task->description));
  task_->setVisible(lab == nullptr);
  lab_task_->setVisible(lab != nullptr);
  if (lab != nullptr) lab_task_->show_lab(*lab);
  create_->setText(lab != nullptr && lab->is_students_copy ? "Start from This Code"
                                                           : "Create File…");
  offer_backends(task->code_rules.backends);
  show_starter();
}

void StarterPage::offer_backends(const std::vector<Backend>& wanted) {
  const QSignalBlocker quiet(backends_);
  const int before = static_cast<int>(backends_->count() > 0 ? backend() : Backend::openmp);
  backends_->clear();
  std::vector<Backend> offered = wanted.empty() ? built_in_backends() : wanted;
  const WorkloadCode* built_in = session_.find_code(workload().toStdString());
  if (built_in != nullptr && built_in->find_code(textbook_level, Backend::opencl) != nullptr &&
      !refusal_of_kernels(*built_in))
    offered.push_back(Backend::opencl);
  if (wanted.empty() &&
      (built_in == nullptr || built_in->find_code(textbook_level, Backend::mpi) != nullptr))
    offered.push_back(Backend::mpi);
  for (const Backend one : offered) backends_->addItem(qt(title_of(one)), static_cast<int>(one));
  backends_->setCurrentIndex(std::max(0, backends_->findData(before)));
}

void StarterPage::show_starter() {
  const std::string id = workload().toStdString();
  if (!tasks_.find(id)) return;
  try {
    const WorkloadCode* code = session_.find_code(id);
    preview_->setText(qt(code != nullptr ? starter_code(*code, textbook_level, backend())
                                         : starter_code(tasks_.lab.value(), backend())));
    create_->setEnabled(true);
  } catch (const InputError& error) {
    preview_->setText("// " + qt(error.what()));
    create_->setEnabled(false);
  }
}

}  // namespace speedlab
