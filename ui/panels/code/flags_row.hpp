#pragma once

#include <QLineEdit>

#include "ui/common/link_button.hpp"
#include "ui/state/open_files.hpp"

namespace speedlab {

/// The user's compiler flags beside their code, and the offer of one that a file lacks. It takes no
/// room while there is neither.
class FlagsRow : public QWidget {
  Q_OBJECT

 public:
  explicit FlagsRow(OpenFiles& files);

  /// An empty flag withdraws the offer.
  void offer(const QString& flag);
  /// Adds it to the flags, with a link that takes it out again.
  void add(const QString& flag);

 Q_SIGNALS:
  void offer_taken(const QString& flag);

 private:
  [[nodiscard]] bool has(const QString& flag) const;
  void remove_added();
  void show_state();

  OpenFiles& files_;
  QWidget* field_ = new QWidget;
  QLineEdit* text_ = new QLineEdit;
  LinkButton* undo_ = new LinkButton("undo-flag", "Undo");
  QPushButton* offer_ = new QPushButton;
  QString offered_;
  QString added_;
};

}  // namespace speedlab
