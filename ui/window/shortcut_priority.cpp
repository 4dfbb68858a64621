#include "ui/window/shortcut_priority.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QMenuBar>

#include <algorithm>

namespace speedlab {
namespace {

bool has_shortcut(const QWidget& menu, const QKeySequence& keys) {
  return std::ranges::any_of(menu.actions(), [&](const QAction* action) {
    return action->menu() != nullptr ? has_shortcut(*action->menu(), keys)
                                     : action->shortcuts().contains(keys);
  });
}

class ShortcutPriority final : public QObject {
 public:
  explicit ShortcutPriority(QMainWindow& window) : QObject(&window), window_(window) {}

 protected:
  /// A widget claims a key by accepting this event, so it must not see it.
  bool eventFilter(QObject* watched, QEvent* event) override {
    if (event->type() != QEvent::ShortcutOverride) return false;
    const auto* widget = qobject_cast<QWidget*>(watched);
    const auto& key = dynamic_cast<const QKeyEvent&>(*event);
    return widget != nullptr && widget->window() == &window_ &&
           key.modifiers().testFlag(Qt::ControlModifier) &&
           has_shortcut(*window_.menuBar(), key.keyCombination());
  }

 private:
  QMainWindow& window_;
};

}  // namespace

void give_menu_shortcuts_priority(QMainWindow& window) {
  qApp->installEventFilter(new ShortcutPriority(window));
}

}  // namespace speedlab
