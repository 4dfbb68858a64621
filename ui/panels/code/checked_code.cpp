#include "ui/panels/code/checked_code.hpp"

#include <algorithm>
#include <map>

#include "compute/analysis/attempts.hpp"
#include "compute/analysis/check_words.hpp"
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
  if (result.status() == Status::pending) return "Running…";
  if (result.status() == Status::checked) return "✓ Checked. " + qt(result.message);
  if (!result.measurement()) {
    const bool is_faulty = result.status() == Status::wrong || result.status() == Status::failed;
    return (is_faulty ? "✗ " : "") +
           qt(result.message.empty() ? status_label(result) : result.message);
  }
  QString point = "size " + qt(group_digits(result.job.input.size));
  if (result.job.threads) point += " on " + qt(count_of(result.threads, "thread"));
  if (result.block) point += " with block " + qt(result.block->text("×"));
  return QString("✓ Passed in %1, at %2. %3")
      .arg(qt(format_duration(result.measurement()->time.median)), point, qt(result.message))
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

CheckedCode::CheckedCode(const QString& name)
    : QSplitter(Qt::Vertical), check_(new CheckPanel(name)) {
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
  addWidget(check_);
  check_->hide();
  setChildrenCollapsible(false);
  setSizes({7400, 2600, 0});
  connect(editor_, &QsciScintilla::cursorPositionChanged, this, [this](int line) {
    if (!editor_->isModified()) check_->choose_line(line + 1);  // An edit may move the lines.
  });
  connect(check_, &CheckPanel::line_chosen, this, [this](int line) {
    editor_->setCursorPosition(line - 1, 0);
    editor_->scroll_to(line - 1);
  });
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
  std::vector<Diagnostic> all;
  for (const Result* result : results)
    all.insert(all.end(), result->diagnostics.begin(), result->diagnostics.end());
  if (is_current) mark_lines(all);
}

void CheckedCode::show_check(const CodeFile& file, const CheckReport& report) {
  editor_->clear_marks();
  check_->show_check(report);
  verdict_->hide();
  check_->show();
  setSizes({4400, 0, 5600});
  editor_->setModified(editor_->text() != qt(file.source));
  if (editor_->text() != qt(file.source)) return;
  mark_lines(diagnostics_of(report));
  const std::vector<int> slow = editor_->marked_lines(LineMark::doubtful);
  if (!report.findings.empty() && report.findings.front().header.empty()) {
    editor_->scroll_to(report.findings.front().line - 1);
  } else if (!slow.empty()) {
    editor_->scroll_to(slow.front());
  }
}

void CheckedCode::show_no_results(const QString& words) {
  judged_.reset();
  editor_->clear_marks();
  verdict_->setPlainText(words);
  if (check_->isHidden()) return;
  check_->hide();
  verdict_->show();
  setSizes({7400, 2600, 0});
}

void CheckedCode::mark_lines(const std::vector<Diagnostic>& diagnostics) {
  std::map<int, std::pair<QStringList, bool>> notes;  // With whether one is an error.
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.line < 1 || !diagnostic.header.empty()) continue;
    auto& [messages, is_error] = notes[std::min(diagnostic.line, editor_->lines()) - 1];
    if (!messages.contains(qt(diagnostic.message))) messages << qt(diagnostic.message);
    is_error = is_error || diagnostic.severity == Severity::error;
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
