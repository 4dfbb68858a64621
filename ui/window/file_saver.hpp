#pragma once

#include <QSettings>
#include <QWidget>

#include <functional>

#include "ui/state/open_files.hpp"

namespace speedlab {

/// Saves and closes the open files, and asks wherever text is at stake. No question is waited for.
class FileSaver : public QObject {
 public:
  using Need = std::function<bool(const OpenFile&)>;

  /// `show_file` brings a file into sight.
  FileSaver(OpenFiles& files, QWidget& window, QSettings& settings,
            std::function<void(const QString& path)> show_file);

  /// Saves every file that can be saved. If one that `is_needed` cannot, it offers Save As and
  /// Discard, and gives false. Any other keeps its unsaved text, and holds nothing up.
  [[nodiscard]] bool save_all(const Need& is_needed);

  /// Asks for a new name. Throws std::runtime_error.
  void save_as(const QString& path);

  /// Asks first, if the file has unsaved text.
  void close(const QString& path);

 private:
  struct Answer {
    const char* name;
    QString title;
    bool loses_text;
    std::function<void()> act;
  };

  void ask(const QString& question, const std::vector<Answer>& answers);
  /// `discard` is what the button of that name does.
  void offer_other_ways(const QString& path, const QString& cause,
                        const std::function<void()>& discard);

  OpenFiles& files_;
  QWidget& window_;
  QSettings& settings_;
  std::function<void(const QString&)> show_file_;
};

}  // namespace speedlab
