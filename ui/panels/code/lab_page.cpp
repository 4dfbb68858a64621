#include "ui/panels/code/lab_page.hpp"

#include <QPushButton>
#include <QVBoxLayout>

#include "ui/common/qt_text.hpp"

namespace speedlab {

LabPage::LabPage() {
  reference_->setObjectName("lab-reference");
  reference_->setAccessibleName("The lab's reference");
  reference_->setReadOnly(true);
  reference_->set_text_size(11);
  auto* buttons = new QHBoxLayout;
  for (const Backend backend : built_in_backends()) {
    auto* button = new QPushButton(QString("Edit a copy: %1…").arg(qt(title_of(backend))));
    button->setObjectName(QString("lab-starter-%1").arg(qt(id_of(backend))));
    connect(button, &QPushButton::clicked, this,
            [this, backend] { Q_EMIT starter_wanted(backend); });
    buttons->addWidget(button);
  }
  buttons->addStretch();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 2, 0, 0);
  layout->addLayout(buttons);
  auto* texts = new QHBoxLayout;
  texts->addWidget(task_, 2);
  texts->addWidget(reference_, 3);
  layout->addLayout(texts, 1);
}

void LabPage::show_lab(const Lab& lab) {
  task_->show_lab(lab);
  reference_->setHidden(lab.is_students_copy);
  if (reference_->text() != qt(lab.reference.source)) reference_->setText(qt(lab.reference.source));
}

}  // namespace speedlab
