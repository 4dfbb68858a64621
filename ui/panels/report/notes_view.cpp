#include "ui/panels/report/notes_view.hpp"

#include <QHBoxLayout>

#include "compute/base/quantities.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

NotesView::NotesView() : text_(plain_label()) {
  text_->setObjectName("findings");
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(text_, 1);
  layout->addWidget(more_, 0, Qt::AlignBottom);
  connect(more_, &LinkButton::clicked, this, [this] {
    unfolded_ = !unfolded_;
    write();
  });
}

void NotesView::show_notes(std::vector<std::string> notes, std::vector<std::string> vital) {
  notes_ = std::move(notes);
  vital_ = std::move(vital);
  std::erase(notes_, "");
  std::erase(vital_, "");
  write();
}

void NotesView::write() {
  constexpr Index always_shown = 3;
  const Index folded = std::ssize(notes_) - always_shown;
  std::vector<std::string> lines = notes_;
  if (folded > 0 && !unfolded_) lines.resize(always_shown);
  lines.insert(lines.end(), vital_.begin(), vital_.end());
  text_->setText(qt_lines(lines));
  text_->setVisible(!lines.empty());
  more_->setVisible(folded > 0);
  more_->setText(unfolded_ ? "Fewer notes" : qt(count_of(folded, "more note")));
  more_->setAccessibleName(more_->text());
}

}  // namespace speedlab
