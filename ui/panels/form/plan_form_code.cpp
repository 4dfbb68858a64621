// The form's part in running the user's own files and labs.
#include <QScopedValueRollback>

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/lab_json.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/form/plan_form.hpp"

namespace speedlab {

void PlanForm::add_code_fields(QVBoxLayout& layout) {
  flags_->setObjectName("compiler-flags");
  add_field(layout, "Your files", file_list_)->hide();
  add_field(layout, "More compiler flags", flags_)->hide();
  flags_->setPlaceholderText("Such as -march=native");
  flags_->setText(files_.flags());
  connect(flags_, &QLineEdit::textChanged, &files_, &OpenFiles::set_flags);
  connect(file_list_, &QListWidget::itemDoubleClicked, this, [this](const QListWidgetItem* row) {
    Q_EMIT file_wanted(row->data(Qt::UserRole).toString());
  });
  connect(&files_, &OpenFiles::changed, this, [this] {
    if (flags_->text() != files_.flags()) flags_->setText(files_.flags());
    fields_.at(file_list_)->setVisible(file_list_->count() > 0);
    fields_.at(flags_)->setVisible(file_list_->count() > 0);
    if (!filling_) validate();
  });
}

std::vector<CodeFile> PlanForm::check_code_fields() {
  std::vector<CodeFile> code = lent_code_;
  fields_.at(flags_)->check([&] {
    if (file_list_->count() > 0) parse_flags(flags_->text().toStdString());
    return "";
  });
  fields_.at(file_list_)->check([&]() -> std::string {
    if (fields_.at(flags_)->has_error()) return "";
    for (CodeFile& file : files_.code()) add_code_file(code, std::move(file));
    const auto left_out = std::ranges::find_if(code, [&](const CodeFile& file) {
      return row_of(file.backend).is_built_in &&
             backends_->chosen().find(id_of(file.backend)) == std::string::npos;
    });
    if (left_out != code.end()) return left_out->name + " is left out: see Back ends";
    return code.empty() ? "Tick a file to race it in this workload" : "";
  });
  return code;
}

void PlanForm::set_field(Dimension field, const std::string& workload, const QString& text) {
  give_back();
  if (field == Dimension::size && workload != workload_->id) {
    memory_.remember_sizes(workload, text);
    return;
  }
  swept_box(static_cast<int>(field) + 1)->setCurrentText(text);
  remember();
}

void PlanForm::offer_lab(const std::optional<Lab>& lab) {
  if (lab == lab_) return;
  const Workload described = lab ? describe_lab(*lab).workload : Workload{};
  const bool was_shown = shows_lab();
  if (was_shown) remember();
  {
    const QScopedValueRollback guard(filling_, true);
    const int place = static_cast<int>(catalog_.size());
    if (lab_) workloads_->removeItem(place);
    if (lab) workloads_->insertItem(place, "Lab: " + qt(described.title), qt(described.id));
  }
  lab_ = lab;
  lab_workload_ = described;
  if (was_shown) show_workload(lab ? lab_workload_ : memory_.workload(catalog_));
}

std::optional<Lab> PlanForm::shown_lab() const {
  if (workload_ == &lent_workload_) return lent_lab_;
  return shows_lab() ? lab_ : std::nullopt;
}

bool PlanForm::shows_students_copy() const {
  const std::optional<Lab> lab = shown_lab();
  return lab && lab->is_students_copy;
}

void PlanForm::require_stored_answers(bool is_own, const std::string& own) const {
  if (!is_own && shows_students_copy())
    throw InputError("This copy of the lab has answers only for " + own + ".");
}

const Workload& PlanForm::workload_named(const std::string& id) const {
  return lab_ && id == lab_->id ? lab_workload_ : find_workload(catalog_, id);
}

bool PlanForm::choose_workload(const std::string& id) {
  const int index = workloads_->findData(qt(id));
  if (index >= 0) workloads_->setCurrentIndex(index);
  return index >= 0;
}

}  // namespace speedlab
