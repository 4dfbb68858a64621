// Dialogs that start in the folder of the last file chosen. An empty path means Cancel.
#pragma once

#include <QSettings>
#include <QWidget>

#include <vector>

#include "compute/session/input_files.hpp"

namespace speedlab {

struct FileKind {
  const char* title;
  const char* suffix;
  std::optional<InputKind> saves = std::nullopt;  ///< It may replace an input of this kind.
};

/// A window that reads files. No dialog of it, or of a widget within it, saves over one of them.
class FileReader {
 public:
  FileReader() = default;
  FileReader(const FileReader&) = delete;
  FileReader& operator=(const FileReader&) = delete;
  virtual ~FileReader() = default;

  [[nodiscard]] virtual InputFiles input_files() const = 0;
};

/// Those of the FileReader that the widget belongs to.
InputFiles input_files_of(const QWidget* widget);

inline constexpr FileKind report_file{"Speedlab report", "json", InputKind::report};

inline constexpr FileKind lesson_file{"Speedlab lesson", "lesson.json", InputKind::lesson};
inline constexpr FileKind lecture_file{"Speedlab lecture", "lecture.json"};

QString ask_folder(QWidget* parent, QSettings& settings, const QString& title);

/// The folder need not exist.
QString ask_new_folder(QWidget* parent, QSettings& settings, const QString& title,
                       const QString& name);

QString ask_file_to_open(QWidget* parent, QSettings& settings, const QString& title, FileKind kind);

QString ask_image_to_open(QWidget* parent, QSettings& settings);

/// Ignores case.
bool is_named_as(const QString& path, FileKind kind);

/// `stem` is the name offered, without its suffix. The path returned is named as `kind`, or as one
/// of the `others` that the caller can write as well: any other name gets the suffix of `kind`.
/// The name of an input gives an empty path, after a message.
QString ask_file_to_save(QWidget* parent, QSettings& settings, const QString& stem, FileKind kind,
                         const std::vector<FileKind>& others = {});

}  // namespace speedlab
