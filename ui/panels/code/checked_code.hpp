#pragma once

#include <QPlainTextEdit>
#include <QSplitter>

#include "compute/model/report.hpp"
#include "ui/panels/code/check_panel.hpp"
#include "ui/panels/code/code_editor.hpp"

namespace speedlab {

/// A file's text with the compiler's remarks at their lines, above what a run or a check made of
/// it.
class CheckedCode : public QSplitter {
 public:
  /// `name` ends the object names of its parts.
  explicit CheckedCode(const QString& name);

  [[nodiscard]] CodeEditor& editor() const { return *editor_; }

  /// `file` is one of the report's, or its lab's reference. Lines are marked only if the editor
  /// holds that very text.
  void show_results(const Report& report, const CodeFile& file);
  void show_no_results(const QString& words);
  void show_check(const CodeFile& file, const CheckReport& report);
  [[nodiscard]] CheckPanel& check_panel() const { return *check_; }

  /// Gives the editor the focus, at the first error if there is one.
  void go_to_fault();

 private:
  void mark_lines(const std::vector<Diagnostic>& diagnostics);

  CodeEditor* editor_ = new CodeEditor;
  QPlainTextEdit* verdict_ = new QPlainTextEdit;
  CheckPanel* check_;
  std::optional<CodeFile> judged_;
  QString said_;
};

}  // namespace speedlab
