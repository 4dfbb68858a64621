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
  QColor lock_wait;  ///< In a timeline, beside the colours of the back ends with threads.

  [[nodiscard]] QColor of(Backend backend) const { return row_of(backend).*backend_colour; }
  [[nodiscard]] QPalette palette() const;
  /// The paper, with a share of that colour mixed in.
  [[nodiscard]] QColor tint(const QColor& colour, float share) const;
  /// The ground for a share of the time: red for work and blue for waiting, and deeper for more.
  [[nodiscard]] QColor heat(double share, bool is_waiting) const;

  static Theme light();
  static Theme dark();

  /// The one that suits a palette's background.
  static Theme matching(const QPalette& palette);
};

}  // namespace speedlab
