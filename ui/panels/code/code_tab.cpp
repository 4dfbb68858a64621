#include "ui/panels/code/code_tab.hpp"

#include <QHideEvent>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

#include <algorithm>

#include "compute/code/starters.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

CodeTab::CodeTab(const Session& session) : session_(session), missing_(plain_label()) {
  QLabel* key = plain_label(
      "Tinted lines differ; red is a mistake, and green its cure. A pale line is Speedlab's own, "
      "for Cancel, and copies leave it out.");
  key->setForegroundRole(QPalette::PlaceholderText);
  auto* content_layout = new QVBoxLayout(content_);
  content_layout->setContentsMargins(0, 0, 0, 0);
  content_layout->setSpacing(2);
  content_layout->addWidget(comparison_, 1);
  content_layout->addWidget(key);
  content_layout->addLayout(make_tools());

  missing_->setObjectName("code-missing");
  missing_->setAlignment(Qt::AlignCenter);
  missing_->hide();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 4, 4, 4);
  layout->addWidget(content_);
  layout->addWidget(missing_);

  comparison_->offer_why();
  connect(comparison_, &CodeComparison::copy_wanted, this, [this](const Variant& variant) {
    showing_errors(this, [&] {
      Q_EMIT copy_wanted(workload_->id, variant.backend,
                         starter_code(*workload_, variant.level, variant.backend));
    });
  });
}

void CodeTab::show_lab() {
  if (!plan_.lab) {
    if (lab_ != nullptr) lab_->hide();
    return;
  }
  if (lab_ == nullptr) {
    layout()->addWidget(lab_ = new LabPage);
    connect(lab_, &LabPage::starter_wanted, this, [this](Backend backend) {
      showing_errors(this, [&] {
        if (const std::optional<Lab> lab = plan_.lab)
          Q_EMIT copy_wanted(lab->id, backend, starter_code(*lab, backend));
      });
    });
  }
  lab_->show_lab(*plan_.lab);
  lab_->show();
}

QLayout* CodeTab::make_tools() {
  auto* tools = new QHBoxLayout;
  tools->setSpacing(6);
  three_->setObjectName("three-panes");
  connect(three_, &QCheckBox::toggled, this, &CodeTab::fill_panes);
  tools->addWidget(three_);
  whole_window_->setObjectName("whole-window");
  connect(whole_window_, &QCheckBox::toggled, this, &CodeTab::room_wanted);
  tools->addWidget(whole_window_);
  for (const int points : {-1, 1}) {
    auto* zoom = new QToolButton;
    zoom->setObjectName(points < 0 ? "code-smaller" : "code-larger");
    zoom->setText(points < 0 ? "Smaller" : "Larger");
    connect(zoom, &QToolButton::clicked, this, [this, points] { comparison_->zoom(points); });
    tools->addWidget(zoom);
  }
  tools->addStretch();
  const auto add_save = [&](ProgramKind kind, const QString& suffix, const QString& holds) {
    auto* save = new QPushButton("Save as ." + suffix + " program…");
    save->setObjectName("save-" + suffix);
    save->setToolTip("One complete file, with this workload's plain " + holds + " code");
    connect(save, &QPushButton::clicked, this, [this, kind] { Q_EMIT standalone_wanted(kind); });
    tools->addWidget(save);
  };
  add_save(ProgramKind::cpp, "cpp", "serial and OpenMP");
  add_save(ProgramKind::cuda, "cu", "serial, OpenMP and CUDA");
  return tools;
}

void CodeTab::show_plan(const Plan& plan, const std::string& title, const std::vector<Job>& jobs) {
  plan_ = plan;
  workload_ = plan.lab ? nullptr : session_.find_code(plan.workload);
  show_lab();
  picked_.clear();
  content_->setVisible(workload_ != nullptr);
  missing_->setVisible(workload_ == nullptr && !plan.lab);
  if (workload_ == nullptr) {
    missing_->setText(plan.lab ? "A lab has no built-in code to save."
                               : lacks_workload(title) +
                                     " A report holds no code, so there is none here.");
    whole_window_->setChecked(false);
    shown_.clear();
    comparison_->show_nothing();
    return;
  }
  for (const Job& job : jobs) {
    const Variant* variant = workload_->find_variant(job.level, job.backend);
    if (variant != nullptr && std::ranges::count(picked_, variant) == 0) picked_.push_back(variant);
  }
  if (picked_.size() > 2) three_->setChecked(true);
  fill_panes();
}

void CodeTab::keep_mistakes_secret(bool secret) {
  if (std::exchange(is_secret_, secret) == secret) return;
  comparison_->keep_mistakes_secret(secret);
  shown_.clear();
  fill_panes();
}

std::vector<const Variant*> CodeTab::chosen_variants() const {
  const std::size_t count = three_->isChecked() ? CodeComparison::most_files : 2;
  std::vector<const Variant*> variants =
      picked_.empty() ? variants_to_show(*workload_, plan_, count) : picked_;
  // An OpenCL kernel is best read beside its CUDA twin, unless levels are being compared.
  if (picked_.size() <= 1 && !variants.empty() && variants.back()->backend == Backend::opencl &&
      variants.front()->level == variants.back()->level) {
    const Variant* twin = workload_->find_variant(variants.back()->level, Backend::cuda);
    if (twin != nullptr && std::ranges::count(variants, twin) == 0) {
      if (variants.size() == count) variants.erase(variants.end() - 2);
      variants.insert(variants.end() - 1, twin);
    }
  }
  if (variants.size() == 1) {
    const Variant& lone = *variants.front();
    const Backend twin = lone.level == textbook_level ? Backend::serial : lone.backend;
    const Variant* beside = workload_->find_variant(textbook_level, twin);
    if (beside != nullptr && beside != &lone) variants.insert(variants.begin(), beside);
  }
  for (const Variant& variant : workload_->variants) {
    if (std::ranges::count(variants, &variant) == 0) variants.push_back(&variant);
  }
  variants.resize(std::min(count, variants.size()));
  return variants;
}

void CodeTab::fill_panes() {
  if (!isVisible() || workload_ == nullptr) return;
  const std::vector<const Variant*> variants = chosen_variants();
  // Otherwise each key typed into the form would undo the user's own choice of files.
  if (std::exchange(shown_, variants) != variants) comparison_->show_variants(*workload_, variants);
}

void CodeTab::hideEvent(QHideEvent* event) {
  QWidget::hideEvent(event);
  if (!event->spontaneous()) whole_window_->setChecked(false);
}

void CodeTab::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  fill_panes();
}

}  // namespace speedlab
