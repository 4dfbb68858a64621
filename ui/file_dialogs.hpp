// Dialogs that start in the folder of the last file chosen. An empty path means Cancel.
#pragma once

#include <QSettings>
#include <QWidget>

namespace speedlab {

struct FileKind {
  const char* title;
  const char* suffix;
};

inline constexpr FileKind report_file{"Speedlab report", "json"};

inline constexpr FileKind lesson_file{"Speedlab lesson", "lesson.json"};

QString ask_folder(QWidget* parent, QSettings& settings, const QString& title);

QString ask_file_to_open(QWidget* parent, QSettings& settings, const QString& title, FileKind kind);

/// `stem` is the name offered, without its suffix.
QString ask_file_to_save(QWidget* parent, QSettings& settings, const QString& stem, FileKind kind);

}  // namespace speedlab
