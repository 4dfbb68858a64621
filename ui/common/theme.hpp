#pragma once

#include <QColor>
#include <QPalette>

#include "compute/model/backend.hpp"

namespace speedlab {

/// Speedlab's colours, light or dark. All text colours have a contrast of at least 4.5 to 1.
struct Theme {
  QColor window;
  QColor paper;
  QColor ink;
  QColor faint_ink;
  QColor rule;
  QColor good;
  QColor bad;
  QColor accent;
  std::array<QColor, 3>
      backends;  ///< Grey, and a blue and a green that the colour-blind tell apart.

  [[nodiscard]] QColor of(Backend backend) const {
    return backends.at(static_cast<std::size_t>(backend));
  }
  [[nodiscard]] QPalette palette() const;

  static Theme light();
  static Theme dark();

  /// The one that suits a palette's background.
  static Theme matching(const QPalette& palette);
};

}  // namespace speedlab
