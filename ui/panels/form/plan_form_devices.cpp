// The form's choice of a GPU or an OpenCL device. Where OpenCL stands in for CUDA, the CUDA box
// stands for it, so that a stored choice of back ends suits every machine.
#include <QSignalBlocker>

#include "ui/common/qt_text.hpp"
#include "ui/panels/form/plan_form.hpp"

namespace speedlab {

void PlanForm::add_device_fields(QVBoxLayout& layout) {
  add_field(layout, "GPU", gpu_);
  connect(gpu_, &QComboBox::activated, this, [this](int index) {
    gpu_->setProperty("wanted", index);
    set_machine(machine_);
  });
  add_field(layout, "OpenCL device", device_);
  fields_.at(device_)->check([] { return "Click one to draw its bar"; });
  connect(device_, &QComboBox::activated, this, [this](int index) {
    device_->setProperty("wanted", index);
    backends_->box(id_of(Backend::opencl)).setChecked(true);
    backends_->box(id_of(Backend::cuda)).setChecked(false);
    set_machine(machine_);
  });
}

void PlanForm::show_devices() {
  const auto fill = [](QComboBox& box, const auto& devices) {
    const int chosen = box.property("wanted").toInt();
    box.clear();
    for (const auto& device : devices)
      box.addItem(QString("%1: %2").arg(QString::number(box.count()), qt(device.name)));
    box.setCurrentIndex(chosen < box.count() ? chosen : 0);
  };
  fill(*gpu_, machine_.cuda.gpus);
  fill(*device_, machine_.opencl.devices);
  fields_.at(gpu_)->setVisible(gpu_->count() > 1);
  fields_.at(device_)->setVisible(device_->count() > 0);

  QCheckBox& opencl = backends_->box(id_of(Backend::opencl));
  const bool stands_in = !keeps_backends_ && opencl_stands_in(machine_, gpu_->currentIndex());
  if (stands_in && opencl.isChecked()) {
    const QSignalBlocker blocker(backends_);
    opencl.setChecked(false);
    backends_->box(id_of(Backend::cuda)).setChecked(true);
  }
  opencl.setVisible(!stands_in && (device_->count() > 0 || opencl.isChecked()));
  title_gpu_box(stands_in ? Backend::opencl : Backend::cuda);
}

void PlanForm::title_gpu_box(Backend backend) {
  QCheckBox& box = backends_->box(id_of(Backend::cuda));
  box.setText(qt(title_of(backend)));
  box.setAccessibleName(box.text());
}

void PlanForm::keep_named_backends() {
  keeps_backends_ = true;
  set_machine(machine_);
}

StandIn PlanForm::stand_in() const {
  if (keeps_backends_) return StandIn::never;
  return lent_ ? StandIn::for_lesson : StandIn::always;
}

}  // namespace speedlab
