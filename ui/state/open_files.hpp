#pragma once

#include <QFileSystemWatcher>
#include <QSettings>
#include <QTimer>

#include <functional>
#include <vector>

#include "compute/model/code_file.hpp"
#include "ui/state/attempt_log.hpp"
#include "ui/state/drafts.hpp"
#include "ui/state/open_file.hpp"

namespace speedlab {

/// The user's files that are open in the editor. It follows them on disk, loses no unsaved text,
/// and remembers them between starts. It never compiles or runs anything.
class OpenFiles : public QObject {
  Q_OBJECT

 public:
  OpenFiles(QSettings& settings, const std::filesystem::path& drafts_folder);

  /// Asked for a file that has never had a workload, with its text and the form's workload.
  std::function<QString(const std::string& text, const QString& usual)> guess_workload;

  /// Opens those that were open last time.
  void restore();

  [[nodiscard]] const std::vector<OpenFile>& all() const { return files_; }
  [[nodiscard]] const OpenFile* find(const QString& path) const;

  /// Gives the path that the file is known by. Throws InputError.
  QString open(const QString& path);
  /// Any unsaved text is lost.
  void close(const QString& path);
  void edit(const QString& path, const std::string& text);
  /// Goes back to the text on disk.
  void discard(const QString& path);

  /// Takes in another program's edits, and writes the user's. Throws std::runtime_error.
  void save(const QString& path);
  /// Writes the text to `copy`, which takes the file's place and tick. The file stays as it is on
  /// disk. Gives the path that the copy is known by. Throws std::runtime_error.
  QString save_as(const QString& path, const QString& copy);
  /// Writes the drafts now, and not in a moment. False, after `failed`, if it cannot.
  bool keep_drafts();

  /// A `solve` fits one problem, so a file is ticked for the one that the form shows.
  void set_problem(const QString& problem);
  void tick(const QString& path, bool ticked);
  [[nodiscard]] bool is_ticked(const OpenFile& file) const { return file.ticked_for == problem_; }

  /// The form's, which a file is taken to solve until it is told otherwise.
  [[nodiscard]] QString workload() const { return problem_.section(' ', 0, 0); }
  /// A tick moves with the file to its new workload.
  void set_workload(const QString& path, const QString& workload);

  /// The open lab's id, and the function that its files define.
  void set_lab(const QString& id, const std::string& function);

  /// Remembers what a run or a check made of this text and these headers.
  void note_verdict(const QString& path, const CodeFile& judged, bool has_passed);
  enum class Passed { never, as_it_was, as_it_is };
  [[nodiscard]] Passed passed(const OpenFile& file, const CodeFile& now) const;

  [[nodiscard]] const AttemptLog& attempts() const { return attempts_; }

  [[nodiscard]] QString flags() const { return flags_; }
  void set_flags(const QString& flags);

  /// The ticked files as they stand in the editor. Throws InputError.
  [[nodiscard]] std::vector<CodeFile> code() const;
  /// One file, likewise with its headers and the flags.
  [[nodiscard]] CodeFile code_of(const OpenFile& file) const;

 Q_SIGNALS:
  /// In which files are open or ticked, or in the flags.
  void changed();
  void text_changed(const QString& path);
  /// A file on disk has other text now, from here or from elsewhere.
  void file_rewritten();
  void failed(const QString& message);

 private:
  void remember_workload(OpenFile& file, const QString& workload);
  void give_workload(OpenFile& file, const QString& workload) const;
  void read_again(OpenFile& file);
  void follow_draft(OpenFile& file);
  void follow_disk();
  void watch();
  void announce();

  QSettings& settings_;
  Drafts drafts_;
  AttemptLog attempts_;
  std::vector<OpenFile> files_;
  QString problem_ = "?";
  QString lab_;
  std::string lab_function_;
  QString flags_;
  bool drafts_failed_ = false;
  QFileSystemWatcher watcher_;
  QTimer read_soon_;
  QTimer draft_soon_;
};

}  // namespace speedlab
