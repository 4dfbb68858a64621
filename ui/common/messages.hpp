#pragma once

#include <QWidget>

#include <functional>
#include <string>

namespace speedlab {

/// Opens a message box without waiting for it. The text is never taken for markup.
void show_error(QWidget* parent, const QString& text);
void show_note(QWidget* parent, const QString& text);

/// Does something that may throw, and shows the cause if it does.
void showing_errors(QWidget* parent, const std::function<void()>& action);

/// Asks, in plain text and without waiting, before something that cannot be undone.
void confirm(QWidget* parent, const QString& question, const QString& verb,
             const std::function<void()>& action);

/// The sentence for a report whose workload is not in the catalog.
QString lacks_workload(const std::string& title);

void show_about(QWidget* parent);

}  // namespace speedlab
