#pragma once

#include <Qt>

namespace speedlab {

/// 1 for onward, −1 for back and otherwise 0. Clickers send page keys or arrows.
inline int clicker_step(int key) {
  if (key == Qt::Key_Space || key == Qt::Key_PageDown || key == Qt::Key_Right ||
      key == Qt::Key_Down)
    return 1;
  const bool is_back =
      key == Qt::Key_Backspace || key == Qt::Key_PageUp || key == Qt::Key_Left || key == Qt::Key_Up;
  return is_back ? -1 : 0;
}

}  // namespace speedlab
