#include "ui/panels/code/flags_row.hpp"

#include <QLabel>
#include <QVBoxLayout>

namespace speedlab {

FlagsRow::FlagsRow(OpenFiles& files) : files_(files) {
  text_->setObjectName("file-flags");
  text_->setAccessibleName("More compiler flags");
  text_->setToolTip("All your files are compiled with these. Compare has the same.");
  auto* label = new QLabel("Flags");
  label->setBuddy(text_);
  offer_->setObjectName("add-missing-flag");
  auto* row = new QHBoxLayout(field_);
  row->setContentsMargins(0, 0, 0, 0);
  row->addWidget(label);
  row->addWidget(text_, 1);
  row->addWidget(undo_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(field_);
  layout->addWidget(offer_);

  connect(text_, &QLineEdit::textEdited, &files, &OpenFiles::set_flags);
  connect(&files, &OpenFiles::changed, this, &FlagsRow::show_state);
  connect(undo_, &LinkButton::clicked, this, &FlagsRow::remove_added);
  connect(offer_, &QPushButton::clicked, this, [this] { Q_EMIT offer_taken(QString(offered_)); });
  show_state();
}

bool FlagsRow::has(const QString& flag) const { return files_.flags().split(' ').contains(flag); }

void FlagsRow::offer(const QString& flag) {
  offered_ = flag;
  show_state();
}

void FlagsRow::add(const QString& flag) {
  if (has(flag)) return;
  added_ = flag;
  files_.set_flags((files_.flags() + ' ' + flag).trimmed());
}

void FlagsRow::remove_added() {
  QStringList words = files_.flags().split(' ');
  words.removeAll(added_);
  files_.set_flags(words.join(' '));
}

void FlagsRow::show_state() {
  if (text_->text() != files_.flags()) text_->setText(files_.flags());
  // It must not vanish under the cursor of someone who types other flags.
  const bool shows_field = !files_.flags().isEmpty() || text_->hasFocus();
  const bool offers = !offered_.isEmpty() && !has(offered_);
  field_->setVisible(shows_field);
  undo_->setVisible(!added_.isEmpty() && has(added_));
  undo_->setAccessibleName("Remove " + added_);
  undo_->setToolTip(undo_->accessibleName());
  offer_->setVisible(offers);
  offer_->setText(QString("Add %1 and Run").arg(offered_));
  setHidden(!shows_field && !offers);
}

}  // namespace speedlab
