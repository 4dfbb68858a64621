#include "ui/panels/form/check_group.hpp"

#include <QFocusEvent>
#include <QGridLayout>

#include <algorithm>

#include "compute/formats/typed_text.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

CheckGroup::CheckGroup(const QString& name) {
  setObjectName(name);
  setFocusPolicy(Qt::ClickFocus);  // A title's Alt shortcut passes over a widget with no policy.
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setSpacing(2);
}

void CheckGroup::offer(const std::vector<Choice>& choices) {
  constexpr std::size_t longest_of_three = 8;  // Letters, in a form that has a scroll bar.
  const auto is_long = [](const Choice& choice) { return choice.title.size() > longest_of_three; };
  const int per_row = choices.size() > 5 || std::ranges::any_of(choices, is_long) ? 2 : 3;
  qDeleteAll(boxes_);
  boxes_.clear();
  for (const Choice& choice : choices) {
    auto* box = new QCheckBox(qt(choice.title));
    box->setObjectName(qt(choice.id));
    box->setToolTip(qt(choice.help));
    connect(box, &QCheckBox::toggled, this, &CheckGroup::changed);
    const int position = static_cast<int>(boxes_.size());
    qobject_cast<QGridLayout*>(layout())->addWidget(box, position / per_row, position % per_row);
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

void CheckGroup::choose(const std::string& list) {
  const std::vector<std::string> ids = split_at(list, ",");
  for (QCheckBox* box : boxes_) {
    box->setChecked(std::ranges::count(ids, box->objectName().toStdString()) > 0);
  }
}

}  // namespace speedlab
