#pragma once

#include <QWidget>

namespace speedlab {

/// Opens a message box without waiting for it. The text is never taken for markup.
void show_error(QWidget* parent, const QString& text);

void show_help(QWidget* parent);
void show_about(QWidget* parent);

}  // namespace speedlab
