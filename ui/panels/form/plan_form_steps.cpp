// The − and + buttons beside size, threads and block, for someone who has only a mouse.
#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "ui/common/icons.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/form/plan_form.hpp"
#include "ui/panels/form/value_steps.hpp"

namespace speedlab {

void PlanForm::add_step_buttons(QComboBox* box) {
  const auto make = [&](bool up) {
    auto* button = new QToolButton;
    button->setObjectName(box->objectName() + (up ? "-up" : "-down"));
    button->setAccessibleName((up ? "Raise " : "Lower ") + box->accessibleName());
    button->setToolTip(button->accessibleName());
    button->setIcon(named_icon(up ? "plus-lg" : "dash-lg"));
    button->setFixedSize(main_height(), main_height());
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QToolButton::clicked, this, [this, box, up] {
      if (const std::optional<QString> text = stepped(*box, up)) box->setCurrentText(*text);
    });
    step_buttons_.push_back({button, box, up});
    return button;
  };
  QToolButton* down = make(false);
  fields_.at(box)->flank(down, make(true));
}

void PlanForm::enable_step_buttons() {
  for (const auto& [button, box, up] : step_buttons_)
    button->setEnabled(stepped(*box, up).has_value());
}

std::optional<QString> PlanForm::stepped(const QComboBox& box, bool up) const {
  std::vector<Index> values;
  std::set<Index> steps;
  try {
    if (&box == size_) {
      values = sizes();
      steps =
          shows_students_copy() ? std::set{workload_->size.initial} : size_steps(workload_->size);
    } else if (&box == threads_) {
      for (const int count : parse_threads(typed_in(box), machine_.cpu)) values.push_back(count);
      steps = thread_steps(machine_.cpu);
    } else {
      for (const Block& block : parse_blocks(typed_in(box))) values.push_back(block.threads());
      steps = block_steps();
    }
  } catch (const InputError&) {
    return usual_text(box);  // A mouse alone can then mend text that makes no sense.
  }
  const std::optional<Index> next = next_step(steps, values, up);
  if (!next) return std::nullopt;
  return &box == size_ ? qt(format_count(*next)) : QString::number(*next);
}

QString PlanForm::usual_text(const QComboBox& box) const {
  const PlanText usual = defaults();
  if (&box == size_) return qt(usual.sizes.value_or(""));
  if (&box == ranks_) return qt(usual.ranks.value_or(""));
  return qt((&box == threads_ ? usual.threads : usual.blocks).value_or(""));
}

}  // namespace speedlab
