// The form's part in blurring a picture of the user's.
#include "compute/base/quantities.hpp"
#include "ui/common/file_dialogs.hpp"
#include "ui/common/image_file.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/form/plan_form.hpp"

namespace speedlab {

void PlanForm::add_image_field(QVBoxLayout& layout, QSettings& settings) {
  add_field(layout, "Image", image_box_);
  connect(image_box_, &QComboBox::activated, this, [this, &settings](int index) {
    const bool wants_file = index == image_box_->count() - 1;
    if (index == 0) image_.reset();
    show_image();
    validate();
    if (!wants_file) return;
    const QString path = ask_image_to_open(this, settings);
    if (!path.isEmpty()) showing_errors(this, [&] { use_image(path); });
  });
}

void PlanForm::show_image() {
  image_box_->clear();
  image_box_->addItem("Test card");
  if (image_) image_box_->addItem(qt(image_->title));
  image_box_->setCurrentIndex(image_box_->count() - 1);
  image_box_->addItem("Choose a file…");
  fields_.at(image_box_)->setVisible(workload_->takes_image);
  fields_.at(image_box_)->check([&] {
    return image_ ? "Repeated beyond size " + group_digits(image_->columns) : "";
  });
}

void PlanForm::use_image(const QString& path) {
  const Picture image = load_image(path);
  if (!workload_->takes_image)
    choose_workload(std::ranges::find_if(catalog_, &Workload::takes_image)->id);
  image_ = image;
  image_path_ = path;
  show_image();
  size_->setCurrentText(QString::number(image.columns));
  validate();
}

}  // namespace speedlab
