#pragma once

#include <QMenu>

#include "ui/window/place_bar.hpp"

namespace speedlab {

class HelpWindow;

/// The Help menu and button. While it lives, the links of term_links.hpp open the manual.
class HelpActions : public QObject {
  Q_OBJECT

 public:
  /// The window owns it.
  HelpActions(QWidget& window, PlaceBar& places, QMenu& menu);
  ~HelpActions() override;

 private:
  Q_SLOT void follow(const QUrl& link);
  void open(const QString& address);

  QWidget& window_;
  HelpWindow* manual_ = nullptr;  ///< Made when it is first needed.
};

}  // namespace speedlab
