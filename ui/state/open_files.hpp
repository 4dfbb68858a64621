#pragma once

#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QSettings>
#include <QTimer>

#include <vector>

#include "compute/model/code_file.hpp"
#include "ui/state/drafts.hpp"

namespace speedlab {

struct OpenFile {
  QString path;
  std::string text;
  std::string saved;      ///< What the file held when it was last read or written.
  QString ticked_for;     ///< The one problem in whose runs it joins, if any.
  bool can_race = false;  ///< Unlike a header, or a lab's own file.

  [[nodiscard]] QString name() const { return QFileInfo(path).fileName(); }
  [[nodiscard]] bool is_unsaved() const { return text != saved; }
};

/// The user's files that are open in the editor. It follows them on disk, loses no unsaved text,
/// and remembers them between starts. It never compiles or runs anything.
class OpenFiles : public QObject {
  Q_OBJECT

 public:
  OpenFiles(QSettings& settings, const std::filesystem::path& drafts_folder);

  /// Opens those that were open last time.
  void restore();

  [[nodiscard]] const std::vector<OpenFile>& all() const { return files_; }
  [[nodiscard]] const OpenFile* find(const QString& path) const;

  /// Gives the path that the file is known by. Throws InputError.
  QString open(const QString& path);
  /// Saves it first. Throws std::runtime_error, and then leaves it open.
  void close(const QString& path);
  void edit(const QString& path, const std::string& text);

  /// Takes in other programs' edits, and writes the user's. Throws std::runtime_error.
  void save_all();
  /// Writes the drafts now, and not in a moment. False, after `failed`, if it cannot.
  bool keep_drafts();

  /// A `solve` fits one problem, so a file is ticked for the one that the form shows.
  void set_problem(const QString& problem);
  void tick(const QString& path, bool ticked);
  [[nodiscard]] bool is_ticked(const OpenFile& file) const { return file.ticked_for == problem_; }

  [[nodiscard]] QString flags() const { return flags_; }
  void set_flags(const QString& flags);

  /// The ticked files as they stand in the editor. Throws InputError.
  [[nodiscard]] std::vector<CodeFile> code() const;

 Q_SIGNALS:
  /// In which files are open or ticked, or in the flags.
  void changed();
  void text_changed(const QString& path);
  /// A file on disk has other text now, from here or from elsewhere.
  void file_rewritten();
  void failed(const QString& message);

 private:
  void recover(OpenFile& file);
  void read_again(OpenFile& file);
  void set_aside(const QString& path, const std::string& text);
  void save(OpenFile& file);
  void follow_disk();
  void watch();
  void announce();

  QSettings& settings_;
  Drafts drafts_;
  std::vector<OpenFile> files_;
  QString problem_ = "?";
  QString flags_;
  bool drafts_failed_ = false;
  QFileSystemWatcher watcher_;
  QTimer read_soon_;
  QTimer draft_soon_;
};

}  // namespace speedlab
