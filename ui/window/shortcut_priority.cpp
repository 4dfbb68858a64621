#include "ui/window/shortcut_priority.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QMenuBar>

#include <algorithm>
#include <array>

namespace speedlab {
namespace {

bool has_shortcut(const QWidget& menu, const QKeySequence& keys) {
  return std::ranges::any_of(menu.actions(), [&](const QAction* action) {
    return action->menu() != nullptr ? has_shortcut(*action->menu(), keys)
                                     : action->isEnabled() && action->shortcuts().contains(keys);
  });
}

/// These belong to whichever field has the focus, although the Edit menu has them too.
bool edits_a_field(const QKeyEvent& key) {
  return std::ranges::any_of(
      std::array{QKeySequence::Undo, QKeySequence::Redo, QKeySequence::Cut, QKeySequence::Copy,
                 QKeySequence::Paste, QKeySequence::SelectAll},
      [&](QKeySequence::StandardKey standard) { return key.matches(standard); });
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
           key.modifiers().testFlag(Qt::ControlModifier) && !edits_a_field(key) &&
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
