#include "ui/panels/code/checked_code.hpp"

#include <algorithm>
#include <map>

#include "compute/analysis/attempts.hpp"
#include "compute/analysis/code_labels.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"
#include "ui/common/qt_text.hpp"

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
  if (result.status == Status::pending) return "Running…";
  if (!result.measurement) {
    const bool is_faulty = result.status == Status::wrong || result.status == Status::failed;
    return (is_faulty ? "✗ " : "") +
           qt(result.message.empty() ? check_label(result) : result.message);
  }
  QString point = "size " + qt(group_digits(result.job.input.size));
  if (result.job.threads) point += " on " + qt(count_of(result.threads, "thread"));
  if (result.block) point += " with block " + qt(result.block->text("×"));
  return QString("✓ Passed in %1, at %2. %3")
      .arg(qt(format_duration(result.measurement->time.median)), point, qt(result.message))
      .trimmed();
}

QString verdict_text(const CodeFile& file, const std::vector<const Result*>& results) {
  QStringList lines;
  QString printed;
  QString build;
  for (const Result* result : results) {
    lines << verdict_line(*result);
    for (const Diagnostic& diagnostic : result->diagnostics) {
      lines << qt(diagnostic_line(file.name, diagnostic));
    }
    if (printed.isEmpty()) printed = qt(result->output);
    if (build.isEmpty()) build = qt(result->build);
  }
  lines.removeDuplicates();
  if (!printed.isEmpty()) lines << "It printed:" << printed.trimmed();
  if (!build.isEmpty()) lines << "Compiler: " + build;
  return lines.join('\n');
}

}  // namespace

CheckedCode::CheckedCode(const QString& name) : QSplitter(Qt::Vertical) {
  editor_->setObjectName("editor-" + name);
  editor_->setAccessibleName("Text of " + name);
  editor_->setAutoIndent(true);
  editor_->setEolMode(QsciScintilla::EolUnix);
  editor_->set_text_size(11);
  verdict_->setObjectName("verdict-" + name);
  verdict_->setAccessibleName("Results of " + name);
  verdict_->setReadOnly(true);
  verdict_->setFont(code_font());
  addWidget(editor_);
  addWidget(verdict_);
  setChildrenCollapsible(false);
  setSizes({7400, 2600});
}

void CheckedCode::show_results(const Report& report, const CodeFile& file) {
  const std::vector<const Result*> results = results_of_file(report, file);
  const QString text = verdict_text(file, results);
  // Marks that are already there have moved with the edits since.
  if (judged_ == file && said_ == text) return;
  const bool is_current = editor_->text() == qt(file.source);
  show_no_results(is_current ? text : "Of the text as it was in this run:\n" + text);
  judged_ = file;
  said_ = text;
  if (is_current) mark_lines(results);
}

void CheckedCode::show_no_results(const QString& words) {
  judged_.reset();
  editor_->clear_marks();
  verdict_->setPlainText(words);
}

void CheckedCode::mark_lines(const std::vector<const Result*>& results) {
  std::map<int, std::pair<QStringList, bool>> notes;  // With whether one is an error.
  for (const Result* result : results) {
    for (const Diagnostic& diagnostic : result->diagnostics) {
      if (diagnostic.line < 1 || !diagnostic.header.empty()) continue;
      auto& [messages, is_error] = notes[std::min(diagnostic.line, editor_->lines()) - 1];
      if (!messages.contains(qt(diagnostic.message))) messages << qt(diagnostic.message);
      is_error = is_error || diagnostic.severity == Severity::error;
    }
  }
  for (const auto& [line, note] : notes) {
    editor_->explain_line(line, note.second ? LineMark::faulty : LineMark::doubtful, note.first);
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
