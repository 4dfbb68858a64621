#include "ui/panels/code/code_tab.hpp"

#include <QSplitter>
#include <QToolButton>
#include <QVBoxLayout>


namespace speedlab {

CodeTab::CodeTab() {
  auto* splitter = new QSplitter;
  splitter->setChildrenCollapsible(false);
  for (CodePane* pane : panes_) splitter->addWidget(pane);
  splitter->setSizes({1000, 1000, 1000});

  auto* tools = new QHBoxLayout;
  three_->setObjectName("three-panes");
  connect(three_, &QCheckBox::toggled, this, &CodeTab::fill_panes);
  tools->addWidget(three_);
  whole_window_->setObjectName("whole-window");
  connect(whole_window_, &QCheckBox::toggled, this, &CodeTab::room_wanted);
  tools->addWidget(whole_window_);
  for (const int steps : {-1, 2}) {
    auto* zoom = new QToolButton;
    zoom->setText(steps < 0 ? "Smaller" : "Larger");
    connect(zoom, &QToolButton::clicked, this, [this, steps] {
      for (CodePane* pane : panes_) pane->zoom(steps);
    });
    tools->addWidget(zoom);
  }
  tools->addStretch();
  auto* save = new QPushButton("Save as standalone program…");
  save->setObjectName("save-standalone");
  save->setToolTip("One complete .cu file with this workload's textbook code");
  connect(save, &QPushButton::clicked, this, &CodeTab::standalone_wanted);
  tools->addWidget(save);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 4, 4, 4);
  layout->addWidget(splitter, 1);
  layout->addLayout(tools);
}

void CodeTab::show_plan(const Plan& plan) { show_jobs(plan, {}); }

void CodeTab::show_jobs(const Plan& plan, const std::vector<Job>& jobs) {
  plan_ = plan;
  picked_.clear();
  const Workload& workload = find_workload(plan.workload);
  for (const Job& job : jobs) {
    const Variant* variant = workload.find_variant(job.level, job.backend);
    if (std::ranges::count(picked_, variant) == 0) picked_.push_back(variant);
  }
  if (picked_.size() > 2) three_->setChecked(true);
  fill_panes();
}

void CodeTab::fill_panes() {
  if (!isVisible() || plan_.workload.empty()) return;
  const Workload& workload = find_workload(plan_.workload);
  std::size_t count = three_->isChecked() ? 3 : 2;
  std::vector<const Variant*> variants =
      picked_.empty() ? variants_to_show(workload, plan_, count) : picked_;
  if (variants.size() == 1) {
    const Variant& lone = *variants.front();
    const Backend twin = lone.level == textbook_level ? Backend::serial : lone.backend;
    const Variant* beside = workload.find_variant(textbook_level, twin);
    if (beside != &lone) variants.insert(variants.begin(), beside);
  }
  const std::string right = variants.back()->bug.right;
  for (const Variant& variant : workload.variants) {
    if (std::ranges::count(variants, &variant) == 0) variants.push_back(&variant);
  }
  count = std::min(count, variants.size());
  variants.resize(count);
  // Otherwise each key typed into the form would undo the user's own choice of files.
  if (variants == shown_) return;
  shown_ = variants;
  for (std::size_t index = 0; index < panes_.size(); ++index) {
    panes_.at(index)->setVisible(index < count);
    if (index < count) panes_.at(index)->show_variant(workload, variants[index], right);
  }
}

void CodeTab::hideEvent(QHideEvent* event) {
  QWidget::hideEvent(event);
  if (!event->spontaneous()) whole_window_->setChecked(false);
}

void CodeTab::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  constexpr int columns_for_three = 190;
  if (!std::exchange(count_is_set_, true) &&
      width() > columns_for_three * fontMetrics().horizontalAdvance('0')) {
    three_->setChecked(true);
  }
  fill_panes();
}

}  // namespace speedlab
