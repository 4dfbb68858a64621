#pragma once

#include <QTabWidget>

#include <map>

#include "ui/panels/code/stored_code.hpp"
#include "ui/state/open_files.hpp"

namespace speedlab {

/// The Code tab's pages: the workload's own code, the report's, and an editor for each open file.
class CodePages : public QTabWidget {
  Q_OBJECT

 public:
  explicit CodePages(OpenFiles& files);

  void show_report(const std::shared_ptr<const Report>& report);
  void show_file(const QString& path);
  /// Turns to the editor that holds this job's file, or else to the report's copy.
  void show_job(const Job& job);

  /// These do nothing for a file that has been closed.
  void show_checking(const QString& path);
  void show_check(const QString& path, const CodeFile& file, const CheckReport& report);

  /// The path of the file on show; empty on the other pages.
  [[nodiscard]] QString current_file() const;
  [[nodiscard]] StoredCode& stored() const { return *stored_; }

 Q_SIGNALS:
  void close_wanted(const QString& path);
  void picture_wanted(const speedlab::Chart& chart);

 private:
  void follow_files();
  void add_editor(const OpenFile& file);
  void follow_text(const QString& path);
  void show_results(const OpenFile& file);
  [[nodiscard]] const CodeFile* in_report(const OpenFile& file) const;
  [[nodiscard]] QString path_at(int index) const;

  OpenFiles& files_;
  std::shared_ptr<const Report> report_;
  StoredCode* stored_ = new StoredCode;
  std::map<QString, CheckedCode*> editors_;  ///< By path.
  bool is_filling_ = false;
};

}  // namespace speedlab
