#pragma once

#include <QMainWindow>

namespace speedlab {

/// Lets the menus' Ctrl keys work in text fields too. On Linux, those would keep Ctrl+E and Ctrl+K
/// for editing.
void give_menu_shortcuts_priority(QMainWindow& window);

}  // namespace speedlab
