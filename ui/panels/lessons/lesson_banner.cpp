#include "ui/panels/lessons/lesson_banner.hpp"

#include <QVBoxLayout>

#include "ui/common/qt_text.hpp"

namespace speedlab {

LessonBanner::LessonBanner() : title_(plain_label()), detail_(plain_label()) {
  setObjectName("banner");
  setFrameShape(QFrame::StyledPanel);
  title_->setObjectName("banner-title");
  detail_->setObjectName("banner-detail");
  QFont bold;
  bold.setWeight(QFont::DemiBold);
  title_->setFont(bold);

  auto* top = new QHBoxLayout;
  top->setSpacing(4);
  top->addWidget(title_, 1);
  buttons_ = top;
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(8, 3, 4, 4);
  layout->setSpacing(0);
  layout->addLayout(top);
  layout->addWidget(detail_);
}

void LessonBanner::set_text(const QString& title, const QString& detail) {
  title_->setText(title);
  detail_->setText(detail);
  detail_->setVisible(!detail.isEmpty());
  setHidden(title.isEmpty());
}

QPushButton* LessonBanner::add_button(const QString& name, const QString& text) {
  auto* button = new QPushButton(text);
  button->setObjectName(name);
  buttons_->addWidget(button);
  return button;
}

}  // namespace speedlab
