#include "ui/panels/form/plan_form.hpp"

#include <QScopedValueRollback>

#include <algorithm>
#include <set>

#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"
#include "compute/formats/typed_number.hpp"
#include "compute/formats/typed_text.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/form/field_hints.hpp"

namespace speedlab {

PlanForm::PlanForm(const Catalog& catalog, const ShownReport& shown, OpenFiles& files,
                   Machine machine, QSettings& settings)
    : catalog_(catalog),
      files_(files),
      machine_(std::move(machine)),
      memory_(settings),
      missing_(plain_label()) {
  for (const Workload& workload : catalog_)
    workloads_->addItem(qt(workload.title), qt(workload.id));
  std::vector<CheckGroup::Choice> backends;
  for (const Backend backend : built_in_backends()) {
    backends.push_back({std::string(id_of(backend)), std::string(title_of(backend)), ""});
  }
  backends_->offer(backends);

  auto* layout = new QVBoxLayout(this);
  layout->setSpacing(6);
  missing_->setObjectName("workload-missing");
  missing_->setFrameShape(QFrame::StyledPanel);
  missing_->setMargin(4);
  missing_->hide();
  connect(&shown, &ShownReport::changed, this,
          [this, &shown] { say_if_missing(shown.report().get()); });
  layout->addWidget(missing_);
  add_field(*layout, "&Workload", workloads_);
  add_field(*layout, "Problem &size", size_);
  add_field(*layout, "CPU &threads", threads_);
  add_field(*layout, "GPU &block size", block_);
  add_field(*layout, "&Compare", levels_);
  // What comes and goes with the workload lies below those, so that they keep their places.
  add_code_fields(*layout);
  layout->addLayout(options_layout_);
  add_image_field(*layout, settings);
  add_field(*layout, "&GPU", gpu_);
  add_field(*layout, "Add a famous mistak&e", mistakes_);
  add_field(*layout, "Swee&p", sweep_);
  sweep_->addItems({"Nothing", "Problem size", "CPU threads", "GPU block size"});
  connect(sweep_, &QComboBox::activated, this, &PlanForm::choose_sweep);
  layout->addWidget(more_button_);
  layout->addWidget(more_);
  layout->addStretch();

  auto* more_layout = new QVBoxLayout(more_);
  more_layout->setContentsMargins(0, 0, 0, 0);
  add_field(*more_layout, "Bac&k ends", backends_);
  add_field(*more_layout, "R&uns", runs_);
  add_field(*more_layout, "T&ime limit, in seconds", time_limit_);
  more_->hide();
  more_button_->setObjectName("more");
  more_button_->setText("&More: back ends, runs, time limit");
  more_button_->setCheckable(true);
  more_button_->setAutoRaise(true);
  more_button_->setArrowType(Qt::RightArrow);
  more_button_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  connect(more_button_, &QToolButton::toggled, this, [this](bool open) {
    more_->setVisible(open);
    more_button_->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
  });

  offer_presets();
  show_workload(memory_.workload(catalog_));
  connect(workloads_, &QComboBox::currentIndexChanged, this, [this](int index) {
    if (filling_) return;
    remember();
    show_workload(workload_named(workloads_->itemData(index).toString().toStdString()));
  });
}

FormField* PlanForm::add_field(QVBoxLayout& layout, const QString& title, QWidget* editor) {
  auto* field = new FormField(title, editor);
  layout.addWidget(field);
  fields_[editor] = field;
  const auto on_edit = [this] {
    if (!filling_) validate();
  };
  if (const auto* box = qobject_cast<QComboBox*>(editor)) {
    connect(box, &QComboBox::editTextChanged, this, on_edit);
  } else if (const auto* group = qobject_cast<CheckGroup*>(editor)) {
    connect(group, &CheckGroup::changed, this, on_edit);
  }
  return field;
}

void PlanForm::say_if_missing(const Report* report) {
  const bool missing = report != nullptr && !report->plan.lab &&
                       std::ranges::count(catalog_, report->workload.id, &Workload::id) == 0;
  if (missing)
    missing_->setText(lacks_workload(report->workload.title) +
                      " Its report can be read, but not run again.");
  missing_->setVisible(missing);
}

void PlanForm::offer_thread_counts() {
  std::set<int> counts{machine_.cpu.allowed_cores};
  for (int count = 1; count <= 2 * machine_.cpu.allowed_cores; count *= 2) counts.insert(count);
  QStringList threads;
  for (const int count : counts) threads << QString::number(count);
  set_presets(*threads_, threads << "2,4,8,64");
}

void PlanForm::offer_presets() {
  offer_thread_counts();
  set_presets(*block_,
              {"32", "64", "128", "256", "512", "1024", "8x8", "16x16", "32x32", "1,32,256"});
  set_presets(*runs_, {"automatic", "1", "3", "10", "100"});
  set_presets(*time_limit_, {"1", "10", "60", "0"});
  set_machine(machine_);
}

void PlanForm::set_machine(const Machine& machine) {
  const int former_cores = machine_.cpu.allowed_cores;
  machine_ = machine;
  if (former_cores != machine_.cpu.allowed_cores) {
    const QScopedValueRollback guard(filling_, true);
    if (threads_->currentText() == QString::number(former_cores)) {
      threads_->setCurrentText(qt(defaults().threads.value_or("")));
    }
    offer_thread_counts();
  }
  const int chosen = gpu_->property("wanted").toInt();
  gpu_->clear();
  for (const GpuInfo& gpu : machine_.cuda.gpus) {
    gpu_->addItem(QString("%1: %2").arg(QString::number(gpu_->count()), qt(gpu.name)));
  }
  gpu_->setCurrentIndex(chosen < gpu_->count() ? chosen : 0);
  fields_.at(gpu_)->setVisible(gpu_->count() > 1);
  if (workload_ != nullptr) validate();
}

void PlanForm::show_workload(const Workload& workload) {
  if (std::exchange(lent_, false)) Q_EMIT given_back();
  const QScopedValueRollback guard(filling_, true);
  sweep_->setCurrentIndex(swept_ = 0);
  sweep_chosen_ = false;
  workload_ = &workload;
  files_.set_problem(qt(workload.id));
  workloads_->setCurrentIndex(workloads_->findData(qt(workload.id)));

  QStringList sizes;
  for (const Index size : workload.size.presets) sizes << qt(format_count(size));
  set_presets(*size_, sizes);

  for (const auto& [id, box] : options_) delete fields_.extract(box).mapped();
  options_.clear();
  for (const OptionSpec& option : workload.options) {
    QComboBox* box = options_[option.id] = typed_box(qt("option-" + option.id));
    for (const std::string& choice : option.choices) box->addItem(qt(choice));
    if (option.choices.empty()) box->addItem(qt(option.initial));
    add_field(*options_layout_, qt(option.title), box);
  }

  std::vector<CheckGroup::Choice> levels;
  std::vector<CheckGroup::Choice> mistakes;
  for (const Level& level : workload.levels) {
    (level.mistake ? mistakes : levels).push_back({level.id, level.title, level_summary(level)});
  }
  levels_->offer(levels);
  mistakes_->offer(mistakes);
  fields_.at(mistakes_)->setVisible(!mistakes.empty());

  show_text(memory_.recall(defaults()));
  Q_EMIT rebuilt();
}

void PlanForm::show_text(const PlanText& text) {
  const QScopedValueRollback guard(filling_, true);
  const auto show = [](QComboBox* box, const std::string& value) {
    box->setCurrentIndex(box->findText(qt(value)));
    box->setCurrentText(qt(value));
  };
  image_ = text.image;
  show_image();
  show(size_, text.sizes.value_or(""));
  show(threads_, text.threads.value_or(""));
  show(block_, text.blocks.value_or(""));
  show(runs_, text.runs.value_or(""));
  show(time_limit_, text.time_limit.value_or(""));
  for (const auto& [id, values] : text.options) show(options_.at(id), values);
  levels_->choose(text.levels.value_or(""));
  mistakes_->choose(text.levels.value_or(""));
  backends_->choose(text.backends.value_or(""));
  gpu_->setProperty("wanted", qt(text.gpu.value_or("0")));  // The GPUs may not be known yet.
  set_machine(machine_);
}

void PlanForm::show_plan(const Plan& plan) {
  remember();
  show_workload(workload_named(plan.workload));
  PlanText text = text_of(plan);
  if (plan.sizes.size() == 1) text.sizes = format_count(plan.sizes.front());
  show_text(text);
}

void PlanForm::lend(const Plan& plan) {
  show_plan(plan);
  lent_ = true;
  files_.set_problem(qt(plan.workload) + " in a lesson");  // The user's files stay out of it.
}

void PlanForm::give_back() {
  if (lent_) show_workload(memory_.workload(catalog_));
}

PlanText PlanForm::defaults() const {
  PlanText text;
  text.workload = workload_->id;
  if (shows_lab()) text.lab = lab_;
  text = text_of(parse_plan(text, catalog_, machine_.cpu));
  text.sizes = format_count(workload_->size.initial);
  return text;
}

PlanText PlanForm::text() const {
  QStringList levels{qt(levels_->chosen()), qt(mistakes_->chosen())};
  levels.removeAll(QString());
  PlanText text{
      workload_->id,
      {},
      typed_in(*size_),
      typed_in(*threads_),
      typed_in(*block_),
      backends_->chosen(),
      levels.join(", ").toStdString(),
      typed_in(*runs_),
      typed_in(*time_limit_),
      std::to_string(gpu_->count() > 0 ? gpu_->currentIndex() : gpu_->property("wanted").toInt()),
      {},
      shows_lab() ? lab_ : std::nullopt,
      image_};
  for (const auto& [id, box] : options_) text.options[id] = typed_in(*box);
  return text;
}

void PlanForm::remember() {
  if (!lent_) memory_.remember(text(), defaults());
}

std::vector<Index> PlanForm::sizes() const {
  const bool is_list = sweep_chosen_ && swept_box(swept_) == size_;
  return parse_sizes(typed_in(*size_), *workload_, is_list ? Commas::may_be_both : Commas::group);
}

std::optional<Plan> PlanForm::validate() {
  const auto check = [&](const QWidget* editor, const std::function<std::string()>& describe) {
    fields_.at(editor)->check(describe);
  };
  check(workloads_, [&] { return workload_->description; });
  check(size_, [&] { return size_hint(*workload_, sizes(), machine_); });
  for (const OptionSpec& option : workload_->options) {
    check(options_.at(option.id), [&] {
      parse_option_values(typed_in(*options_.at(option.id)), option);
      return option.help;
    });
  }
  check(threads_, [&] { return threads_hint(typed_in(*threads_), machine_); });
  check(block_, [&] { return block_hint(typed_in(*block_), *workload_, machine_); });
  check(runs_, [&] {
    return parse_runs(typed_in(*runs_)) ? "Samples for each bar"
                                        : "At least 10, or 2 seconds' worth";
  });
  check(time_limit_, [&] {
    return parse_seconds(typed_in(*time_limit_)) == Seconds{} ? "No limit"
                                                              : "For one execution; 0 is none";
  });
  check(backends_, [&] {
    parse_backends(backends_->chosen());
    return "";
  });

  const std::vector<CodeFile> code = check_code_fields();

  // What is wrong with the plan as a whole, such as its length, shows under its last field.
  std::optional<Plan> plan;
  check(levels_, [&] { return ""; });
  if (std::ranges::any_of(fields_, [](const auto& entry) { return entry.second->has_error(); })) {
    return plan;
  }
  check(levels_, [&] {
    PlanText typed = text();
    typed.code = code;
    // A back end without built-in code has no box to tick.
    for (const CodeFile& file : code) {
      if (!row_of(file.backend).is_built_in)
        typed.backends->append(", ").append(id_of(file.backend));
    }
    if (!code.empty() && typed.levels == "") typed.levels = code_level;
    Plan with_sizes;
    with_sizes.sizes = sizes();
    typed.sizes = text_of(with_sizes).sizes;
    plan = parse_plan(typed, catalog_, machine_.cpu);
    show_sweep_of(*plan);
    return "";
  });
  if (plan) Q_EMIT plan_changed(*plan);
  return plan;
}

std::optional<Plan> PlanForm::submit() {
  std::optional<Plan> plan = validate();
  const auto wrong =
      std::ranges::find_if(fields_, [](const auto& entry) { return entry.second->has_error(); });
  if (wrong != fields_.end()) {
    FormField* field = wrong->second;
    if (more_->isAncestorOf(field)) more_button_->setChecked(true);
    field->editor()->setFocus();
    Q_EMIT error_focused(field);
  }
  remember();

  return plan;
}

}  // namespace speedlab
