// The chips that tell of the form's fields which are out of sight, and are not at their defaults.
#include "compute/analysis/option_words.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/form/plan_form.hpp"

namespace speedlab {

void PlanForm::show_chips() {
  const PlanText usual = defaults();
  show_group_chip(*levels_, "Levels", usual.levels.value_or(""));
  show_group_chip(*mistakes_, "Mistakes", "");
  show_group_chip(*backends_, "Back ends", usual.backends.value_or(""));
  chips_->set("sweep", swept_ == 0 ? "" : "Sweep: " + sweep_->currentText(),
              [this] { choose_sweep(0); });
  show_box_chip(*runs_, usual.runs.value_or(""));
  show_box_chip(*time_limit_, usual.time_limit.value_or(""));
  for (const auto& [id, box] : options_)
    show_box_chip(*box, option_values_in_words(id, usual.options.at(id)));
  chips_->set("image", image_ ? "Image: " + qt(image_->title) : "", [this] {
    image_.reset();
    show_image();
    validate();
  });
  chips_->set("gpu", gpu_->currentIndex() > 0 ? "GPU " + gpu_->currentText() : "", [this] {
    gpu_->setProperty("wanted", 0);
    set_machine(machine_);
  });
  const bool is_other_device = device_->currentIndex() > 0;
  chips_->set("device",
              is_other_device ? QString("OpenCL device %1").arg(device_->currentIndex()) : "",
              [this] {
                device_->setProperty("wanted", 0);
                set_machine(machine_);
              });
  show_files_chip();
}

void PlanForm::show_group_chip(CheckGroup& group, const QString& title, const std::string& usual) {
  const QString ticked = group.chosen().empty() ? "none" : group.chosen_titles();
  chips_->set(group.objectName(), group.chosen() == usual ? "" : title + ": " + ticked,
              [this, &group, usual] {
                group.choose(usual);
                if (levels_->chosen().empty() && &group == mistakes_)
                  levels_->choose(defaults().levels.value_or(""));
              });
}

void PlanForm::show_box_chip(QComboBox& box, const std::string& usual) {
  const QString text = box.accessibleName() + ": " + box.currentText();
  chips_->set(box.objectName(), typed_in(box) == usual ? "" : text,
              [&box, usual] { box.setCurrentText(qt(usual)); });
}

void PlanForm::show_files_chip() {
  QStringList names;
  QStringList paths;
  for (const OpenFile& file : files_.all()) {
    if (!file.can_race || !files_.is_ticked(file)) continue;
    names << file.name();
    paths << file.path;
  }
  chips_->set("files", names.isEmpty() ? "" : "Your code: " + names.join(", "), [this, paths] {
    for (const QString& path : paths) files_.tick(path, false);
  });
  QStringList lent;
  for (const CodeFile& file : lent_code_) lent << qt(file.name);
  chips_->set("lesson-code", lent.isEmpty() ? "" : "The lesson's code: " + lent.join(", "), [this] {
    lent_code_.clear();
    validate();
  });
}

}  // namespace speedlab
