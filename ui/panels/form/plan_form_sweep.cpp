// The form's Sweep field. A sweep is nothing but a list in one of four fields, so choosing one
// fills that field with a list to edit, and typing a list there chooses the sweep.
#include <QScopedValueRollback>

#include <algorithm>

#include "compute/analysis/sweep_lists.hpp"
#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/form/plan_form.hpp"

namespace speedlab {

QComboBox* PlanForm::swept_box(int sweep) const {
  return std::array<QComboBox*, 5>{nullptr, size_, threads_, block_, ranks_}.at(sweep);
}

void PlanForm::choose_sweep(int sweep) {
  {
    const QScopedValueRollback guard(filling_, true);
    if (QComboBox* box = swept_box(swept_)) box->setCurrentText(before_sweep_);
    swept_ = 0;
    if (QComboBox* box = swept_box(sweep)) {
      Index size = workload_->size.initial;
      try {
        size = std::ranges::max(sizes());
      } catch (const InputError&) {
        size_->setCurrentText(qt(format_count(size)));
      }
      if (box == ranks_) backends_->box(id_of(Backend::mpi)).setChecked(true);
      before_sweep_ = box->currentText();
      box->setCurrentText(
          qt(suggested_list(static_cast<Dimension>(sweep - 1), *workload_, size, machine_.cpu)));
    }
    sweep_->setCurrentIndex(swept_ = sweep);
    sweep_chosen_ = sweep != 0;
  }
  validate();
}

void PlanForm::show_sweep_of(const Plan& plan) {
  const std::array<std::size_t, 5> lengths{1, plan.sizes.size(), plan.threads.size(),
                                           plan.blocks.size(), plan.ranks.size()};
  if (lengths.at(swept_) > 1) return;
  // A lone size stays a list while it is swept: the user may be in the middle of typing one.
  if (sweep_chosen_ && swept_box(swept_)->hasFocus()) return;
  sweep_chosen_ = false;
  swept_ = static_cast<int>(std::ranges::max_element(lengths) - lengths.begin());
  sweep_->setCurrentIndex(swept_);
  before_sweep_ = swept_ == 0 ? QString() : usual_text(*swept_box(swept_));
}

}  // namespace speedlab
