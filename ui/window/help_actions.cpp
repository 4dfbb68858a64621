#include "ui/window/help_actions.hpp"

#include "ui/common/icons.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/term_links.hpp"
#include "ui/panels/help/help_window.hpp"

namespace speedlab {
namespace {

const char* help_page_for(WindowPlace place) {
  switch (place) {
    case WindowPlace::code:
      return "your-code.md";
    case WindowPlace::lessons:
      return "studying.md";
    case WindowPlace::marking:
      return "marking.md";
    case WindowPlace::compare:
      break;
  }
  return "manual.md";
}

}  // namespace

HelpActions::HelpActions(QWidget& window, PlaceBar& places, QMenu& menu)
    : QObject(&window), window_(window) {
  QDesktopServices::setUrlHandler(help_scheme, this, "follow");
  QAction* manual = menu.addAction(named_icon("question-circle"), "&Manual", Qt::Key_F1, this,
                                   [this, &places] { open(help_page_for(places.place())); });
  manual->setObjectName("help");
  manual->setIconText("Help");
  manual->setToolTip("The manual, at the page for this place (F1)");
  places.add_at_foot(*manual);
  menu.addAction("&Glossary", this, [this] { open("glossary.md"); })
      ->setObjectName("help-glossary");
  menu.addAction("&Keys", this, [this] { open("keys.md"); })->setObjectName("help-keys");
  menu.addSeparator();
  menu.addAction("&About Speedlab", this, [this] { show_about(&window_); });
}

HelpActions::~HelpActions() { QDesktopServices::unsetUrlHandler(help_scheme); }

void HelpActions::follow(const QUrl& link) { open(link.toString(QUrl::RemoveScheme)); }

void HelpActions::open(const QString& address) {
  if (manual_ == nullptr) manual_ = new HelpWindow(&window_);
  manual_->open(address);
}

}  // namespace speedlab
