#include "ui/panels/code/checked_code.hpp"

#include <algorithm>
#include <map>

#include "compute/analysis/attempts.hpp"
#include "compute/analysis/call_words.hpp"
#include "compute/analysis/check_words.hpp"
#include "compute/analysis/code_labels.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/points.hpp"
#include "compute/base/quantities.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/state/lab_words.hpp"

namespace speedlab {
namespace {

std::vector<const Result*> results_of_file(const Report& report, const CodeFile& file) {
  const bool is_reference = report.plan.lab && file == report.plan.lab->reference;
  std::vector<const Result*> results;
  for (const Result& result : report.results) {
    const Job& job = result.job;
    if (is_reference ? job.code.empty() : job.code == file.name && job.attempt == file.attempt)
      results.push_back(&result);
  }
  return results;
}

QString verdict_line(const Result& result) {
  if (result.status() == Status::pending) return "Running…";
  if (result.status() == Status::checked) return "✓ Checked. " + qt(result.message);
  if (!result.measurement()) {
    const bool is_faulty = result.status() == Status::wrong || result.status() == Status::failed;
    return (is_faulty ? "✗ " : "") +
           qt(result.message.empty() ? status_label(result) : result.message);
  }
  QString point = "size " + qt(group_digits(result.job.input.size));
  if (result.job.threads || result.job.ranks) point += " on " + qt(launch_label(result));
  if (result.block) point += " with block " + qt(result.block->text("×"));
  return QString("✓ Passed in %1, at %2. %3")
      .arg(qt(format_duration(result.measurement()->time.median)), point, qt(result.message))
      .trimmed();
}

/// A check that was cut short, or left something out, gets no tick.
QString check_sign(const CheckReport& report) {
  if (std::ranges::any_of(report.findings, &Finding::is_fault) ||
      report.end == CheckReport::End::not_compiled) {
    return "✗ ";
  }
  return report.end == CheckReport::End::complete && report.unchecked.empty() ? "✓ " : "";
}

QString verdict_text(const CodeFile& file, const std::vector<const Result*>& results,
                     bool with_diagnostics) {
  QStringList lines;
  QString printed;
  QString build;
  for (const Result* result : results) {
    lines << verdict_line(*result);
    for (const Diagnostic& diagnostic : result->diagnostics) {
      if (with_diagnostics) lines << qt(diagnostic_line(file.name, diagnostic));
    }
    if (printed.isEmpty()) printed = qt(prints_text(result->output));
    if (build.isEmpty()) build = qt(result->build);
  }
  lines.removeDuplicates();
  if (!printed.isEmpty()) lines << "It printed:" << printed.chopped(1);
  if (!build.isEmpty()) lines << "Compiler: " + build;
  return lines.join('\n');
}

}  // namespace

CheckedCode::CheckedCode(const QString& name, Results results)
    : QSplitter(Qt::Vertical), results_(results), check_(new CheckPanel(name)) {
  editor_->setObjectName("editor-" + name);
  editor_->setAccessibleName("Text of " + name);
  editor_->make_workbench();
  editor_->set_text_size(11);
  verdict_->setObjectName("verdict-" + name);
  verdict_->setAccessibleName("Results of " + name);
  addWidget(editor_);
  setFocusProxy(editor_);
  setChildrenCollapsible(false);
  if (results == Results::below) {
    addWidget(verdict_);
    addWidget(check_);
    put_below(false);
  }
  connect(editor_, &QsciScintilla::cursorPositionChanged, this, [this](int line) {
    if (!editor_->isModified()) check_->choose_line(line + 1);  // An edit may move the lines.
  });
  connect(check_, &CheckPanel::line_chosen, this, [this](const QString& header, int line) {
    if (header.isEmpty()) go_to_judged_line(line);
  });
}

void CheckedCode::put_below(bool check) {
  if (results_ != Results::below) return;
  verdict_->setVisible(!check);
  check_->setVisible(check);
  setSizes(check ? QList<int>{4400, 0, 5600} : QList<int>{7400, 2600, 0});
}

void CheckedCode::show_results(const Report& report, const CodeFile& file) {
  const std::vector<const Result*> results = results_of_file(report, file);
  const QString text = verdict_text(file, results, results_ == Results::below);
  // Marks that are already there have moved with the edits since.
  if (judged_ == file && said_ == text) return;
  const bool is_current = editor_->text() == qt(file.source);
  show_no_results(is_current ? text : "Of the text as it was in this run:\n" + text);
  judged_ = file;
  said_ = text;
  if (const auto score = score_of_file(report, file)) score_ = std::make_shared<Score>(*score);
  for (const Result* result : results) {
    for (const Diagnostic& diagnostic : result->diagnostics) {
      if (std::ranges::count(diagnostics_, diagnostic) == 0) diagnostics_.push_back(diagnostic);
    }
  }
  CallView view;
  for (const Result* result : results) {
    if (!view.call && (result->failing_call || view.output.empty()))
      view = {result->failing_call, result->output};
  }
  check_->show_diagnostics(file.name, diagnostics_, view.call);
  call_view_ = std::make_shared<CallView>(std::move(view));
  editor_->setModified(!is_current);
  if (is_current) mark_lines(diagnostics_);
}

void CheckedCode::show_check(const CodeFile& file, const CheckReport& report) {
  show_no_results(check_sign(report) + qt(check_verdict(report)));
  shows_check_ = true;
  if (!report.cases.empty()) score_ = std::make_shared<Score>(score_of(report));
  diagnostics_ = diagnostics_of(report);
  check_->show_check(report);
  call_view_ = std::make_shared<CallView>(CallView{report.call, report.output});
  put_below(true);
  editor_->setModified(editor_->text() != qt(file.source));
  if (editor_->text() != qt(file.source)) return;
  mark_lines(diagnostics_);
  const std::vector<int> slow = editor_->marked_lines(LineMark::doubtful);
  if (!report.findings.empty() && report.findings.front().header.empty()) {
    editor_->scroll_to(report.findings.front().line - 1);
  } else if (!slow.empty()) {
    editor_->scroll_to(slow.front());
  }
}

void CheckedCode::show_one_call(const CheckReport& report) {
  call_view_ = std::make_shared<CallView>(
      CallView{report.call, report.output, report.followed, one_call_words(report)});
}

void CheckedCode::show_no_results(const QString& words) {
  call_view_.reset();
  score_.reset();
  judged_.reset();
  editor_->clear_marks();
  verdict_->setPlainText(words);
  anchors_.clear();
  diagnostics_.clear();
  check_->clear();
  if (std::exchange(shows_check_, false)) put_below(false);
}

void CheckedCode::show_as_header_of(const CheckedCode& includer, const std::string& header) {
  // Marks that are already there have moved with the edits since.
  if (anchors_.empty()) mark_lines(includer.diagnostics_, header);
}

void CheckedCode::go_to_judged_line(int line) {
  const auto anchor = anchors_.find(line - 1);
  const int moved = anchor != anchors_.end() ? editor_->markerLine(anchor->second) : -1;
  editor_->go_to_line(moved >= 0 ? moved : line - 1);
}

void CheckedCode::mark_lines(const std::vector<Diagnostic>& diagnostics,
                             const std::string& header) {
  std::map<int, std::pair<QStringList, bool>> notes;  // With whether one is an error.
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.line < 1 || diagnostic.header != header) continue;
    auto& [messages, is_error] = notes[std::min(diagnostic.line, editor_->lines()) - 1];
    if (!messages.contains(qt(diagnostic.message))) messages << qt(diagnostic.message);
    is_error = is_error || diagnostic.severity == Severity::error;
  }
  for (const auto& [line, note] : notes) {
    editor_->explain_line(line, note.second ? LineMark::faulty : LineMark::doubtful, note.first);
    anchors_[line] = editor_->anchor(line);
  }
  const std::vector<int> errors = editor_->marked_lines(LineMark::faulty);
  if (!errors.empty()) editor_->scroll_to(errors.front());
}

void CheckedCode::go_to_fault() {
  const std::vector<int> errors = editor_->marked_lines(LineMark::faulty);
  if (!errors.empty()) {
    editor_->setCursorPosition(errors.front(), 0);
    editor_->scroll_to(errors.front());
  }
  editor_->setFocus();
}

}  // namespace speedlab
