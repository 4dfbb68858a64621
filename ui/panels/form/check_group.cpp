#include "ui/panels/form/check_group.hpp"

#include <QFocusEvent>
#include <QVBoxLayout>

#include <algorithm>

#include "compute/formats/typed_text.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

CheckGroup::CheckGroup(const QString& name) {
  setObjectName(name);
  setFocusPolicy(Qt::ClickFocus);  // A title's Alt shortcut passes over a widget with no policy.
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(4);
}

void CheckGroup::offer(const std::vector<Choice>& choices) {
  qDeleteAll(boxes_);
  boxes_.clear();
  for (const Choice& choice : choices) {
    auto* box = new QCheckBox(qt(choice.title));
    box->setObjectName(qt(choice.id));
    box->setAccessibleName(qt(choice.title));
    box->setToolTip(plain_tooltip(qt(choice.help)));
    connect(box, &QCheckBox::toggled, this, &CheckGroup::changed);
    layout()->addWidget(box);
    boxes_.push_back(box);
  }
}

// A focus proxy would do this too, but Tab would then jump to it from the group's own place in the
// focus chain, over the fields between.
void CheckGroup::focusInEvent(QFocusEvent* event) {
  if (!boxes_.empty()) boxes_.front()->setFocus(event->reason());
}

std::string CheckGroup::chosen() const {
  QStringList ids;
  for (const QCheckBox* box : boxes_) {
    if (box->isChecked()) ids << box->objectName();
  }
  return ids.join(", ").toStdString();
}

QString CheckGroup::chosen_titles() const {
  QStringList titles;
  for (const QCheckBox* box : boxes_) {
    if (box->isChecked()) titles << box->text();
  }
  return titles.join(", ");
}

QCheckBox& CheckGroup::box(std::string_view id) const {
  return **std::ranges::find(boxes_, qt(id), &QCheckBox::objectName);
}

void CheckGroup::choose(const std::string& list) {
  const std::vector<std::string> ids = split_at(list, ",");
  for (QCheckBox* box : boxes_) {
    box->setChecked(std::ranges::count(ids, box->objectName().toStdString()) > 0);
  }
}

}  // namespace speedlab
