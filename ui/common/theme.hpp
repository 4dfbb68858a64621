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
  std::uint32_t BackendRow::* backend_colour;

  [[nodiscard]] QColor of(Backend backend) const { return row_of(backend).*backend_colour; }
  [[nodiscard]] QPalette palette() const;

  static Theme light();
  static Theme dark();

  /// The one that suits a palette's background.
  static Theme matching(const QPalette& palette);
};

}  // namespace speedlab
