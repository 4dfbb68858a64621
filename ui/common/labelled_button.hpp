#pragma once

#include <QToolButton>

namespace speedlab {

/// A flat button with its icon before its text.
inline QToolButton* labelled_button(const QString& name, const QString& accessible_name) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setAccessibleName(accessible_name);
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  button->setAutoRaise(true);
  const int line = button->fontMetrics().height();
  button->setIconSize({line * 3 / 2, line});  // The spare width keeps the icon off the text.
  button->setMinimumHeight(line * 7 / 4);
  return button;
}

}  // namespace speedlab
