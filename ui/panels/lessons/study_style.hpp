// The type and the buttons that the course and a lesson's page share.
#pragma once

#include <QPushButton>

#include "ui/common/icons.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

/// `scale` is against the application's font.
inline QLabel* study_heading(const QString& text, double scale = 1) {
  QLabel* label = plain_label(text);
  QFont font;
  if (scale != 1) font.setPointSizeF(label->font().pointSizeF() * scale);
  font.setWeight(QFont::DemiBold);
  label->setFont(font);
  return label;
}

inline QLabel* study_note(const QString& name) {
  QLabel* label = plain_label();
  label->setObjectName(name);
  label->setForegroundRole(QPalette::PlaceholderText);
  return label;
}

inline QPushButton* study_button(const QString& name, const QString& text,
                                 const QString& icon = {}) {
  auto* button = new QPushButton(text);
  button->setObjectName(name);
  button->setAccessibleName(text);
  if (!icon.isEmpty()) button->setIcon(named_icon(icon));
  return button;
}

}  // namespace speedlab
