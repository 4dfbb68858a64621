#pragma once

#include <QSplitter>

#include <map>
#include <memory>

#include "compute/model/report.hpp"
#include "compute/model/score.hpp"
#include "ui/panels/code/call_view.hpp"
#include "ui/panels/code/check_panel.hpp"
#include "ui/panels/code/code_editor.hpp"
#include "ui/panels/code/verdict_view.hpp"

namespace speedlab {

/// A file's text with the compiler's remarks at their lines, and what a run or a check made of it.
class CheckedCode : public QSplitter {
 public:
  /// Where verdict() and check_panel() are: below the text, or wherever the caller puts them.
  enum class Results { below, elsewhere };

  /// `name` ends the object names of its parts.
  explicit CheckedCode(const QString& name, Results results = Results::below);

  [[nodiscard]] CodeEditor& editor() const { return *editor_; }
  [[nodiscard]] VerdictView& verdict() const { return *verdict_; }
  [[nodiscard]] CheckPanel& check_panel() const { return *check_; }
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

  /// `file` is one of the report's, or its lab's reference. Lines are marked only if the editor
  /// holds that very text.
  void show_results(const Report& report, const CodeFile& file);
  void show_no_results(const QString& words);
  void show_check(const CodeFile& file, const CheckReport& report);
  [[nodiscard]] bool shows_check() const { return shows_check_; }
  /// A check of one call gives no verdict, and so leaves the last one and its findings on show.
  void show_one_call(const CheckReport& report);
  /// Null if there is nothing to show.
  [[nodiscard]] const std::shared_ptr<const CallView>& call_view() const { return call_view_; }

  /// Null unless a lab's cases have run.
  [[nodiscard]] const std::shared_ptr<const Score>& score() const { return score_; }

  /// Marks the lines that the results of `includer` name in this file, which they call `header`.
  void show_as_header_of(const CheckedCode& includer, const std::string& header);

  /// Gives the editor the focus, at the first error if there is one.
  void go_to_fault();
  /// `line` counts from 1, in the text that was judged. Edits since then are allowed for.
  void go_to_judged_line(int line);

 private:
  void mark_lines(const std::vector<Diagnostic>& diagnostics, const std::string& header = {});
  void put_below(bool check);

  Results results_;
  CodeEditor* editor_ = new CodeEditor;
  VerdictView* verdict_ = new VerdictView;
  CheckPanel* check_;
  bool shows_check_ = false;
  std::vector<Diagnostic> diagnostics_;
  std::map<int, int> anchors_;  ///< For each marked line, from 0, the editor's handle on it.
  std::optional<CodeFile> judged_;
  QString said_;
  std::shared_ptr<const CallView> call_view_;
  std::shared_ptr<const Score> score_;
};

}  // namespace speedlab
