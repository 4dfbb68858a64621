#include "ui/panels/marking/student_view.hpp"

#include <QBoxLayout>

#include <algorithm>

#include "compute/analysis/gradebook.hpp"
#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/marking/saved_marks.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

QString student_reason(const Mark& mark) {
  QStringList lines{qt(alike_note(mark)), qt(points_note(mark)), qt(mark.reason)};
  if (mark.status == Status::pending) lines << "This submission has not been marked yet.";
  if (mark.status == Status::passed && mark.reason.empty())
    lines << "Its answers were right, and no check found a fault.";
  if (!mark.unchecked.empty()) lines << "Not checked for " + qt(unchecked_ids(mark)) + ".";
  lines.removeAll(QString());
  return lines.join('\n');
}

}  // namespace

StudentView::StudentView() : title_(plain_label()) {
  QFont bold = font();
  bold.setBold(true);
  title_->setFont(bold);
  title_->setObjectName("student-title");
  title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  reason_->setObjectName("student-reason");
  reason_->setAccessibleName("The verdict's reason");
  reason_->setReadOnly(true);
  reason_->setTabChangesFocus(true);
  reason_->setFrameShape(QFrame::NoFrame);
  reason_->setFixedHeight(fontMetrics().lineSpacing() * 3 + 12);
  files_->setAccessibleName("The student's file");
  code_->setObjectName("student-code");
  code_->setAccessibleName("The student's code");
  code_->setReadOnly(true);
  findings_->setObjectName("student-findings");
  findings_->setAccessibleName("Findings");
  findings_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto* top = new QHBoxLayout;
  top->addWidget(title_, 3);
  top->addWidget(files_, 2);
  auto* column = new QVBoxLayout(this);
  column->addLayout(top);
  column->addWidget(reason_);
  column->addWidget(code_, 100);
  column->addWidget(findings_);
  column->addStretch();
  connect(files_, &QComboBox::activated, this, &StudentView::show_source);
  connect(findings_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
    const int line = item == nullptr ? 0 : item->data(Qt::UserRole).toInt();
    if (line > 0) code_->scroll_to(line - 1);
  });
}

void StudentView::add_file(const Report& report, const CodeFile& file) {
  const auto add = [&](const std::string& header, const std::string& text) {
    Source source{qt(text)};
    for (const Result& result : report.results) {
      if (result.job.code != file.name) continue;
      std::ranges::copy_if(result.diagnostics, std::back_inserter(source.findings),
                           [&](const Diagnostic& found) { return found.header == header; });
    }
    std::ranges::stable_sort(source.findings, {}, &Diagnostic::severity);
    QString title = qt(header.empty() ? file.name : header);
    if (!source.findings.empty())
      title += ": " + qt(count_of(std::ssize(source.findings), "finding"));
    files_->addItem(title, qt(file.name));
    sources_.push_back(std::move(source));
  };
  add("", file.source);
  for (const auto& [path, text] : file.headers) add(path, text);
}

void StudentView::show_student(const Mark& mark, const std::filesystem::path& folder) {
  title_->setText(qt(mark.student).simplified() + ": " + qt(id_of(mark.status)));
  QString reason = student_reason(mark);
  files_->clear();
  sources_.clear();
  try {
    if (!mark.file.empty()) {
      const Report report = load_student_report(folder, mark.student);
      for (const CodeFile& file : report.plan.code) add_file(report, file);
    }
  } catch (const InputError& error) {
    reason += '\n' + qt(error.what());
  }
  reason_->setPlainText(reason);
  files_->setVisible(!sources_.empty());
  code_->setVisible(!sources_.empty());
  findings_->hide();
  if (sources_.empty()) return;
  // It opens on the file that decided the status, or on a header of it if the findings are there.
  int shown = std::max(0, files_->findData(qt(mark.file)));
  for (int index = files_->count() - 1; index >= 0; --index) {
    if (files_->itemData(index) == qt(mark.file) && !sources_.at(index).findings.empty())
      shown = index;
  }
  files_->setCurrentIndex(shown);
  show_source(shown);
}

void StudentView::show_source(int index) {
  const Source& source = sources_.at(index);
  findings_->clear();
  code_->clear_marks();
  code_->setText(source.text);
  std::map<int, QStringList> messages;
  std::set<int> faulty;
  for (const Diagnostic& found : source.findings) {
    const bool is_fault = found.severity == Severity::error;
    const QString place = found.line > 0 ? QString(" at line %1").arg(found.line) : QString();
    auto* item = new QListWidgetItem(
        (is_fault ? "Fault" : "Warning") + place + ": " + qt(found.message).simplified(),
        findings_);
    item->setData(Qt::UserRole, found.line);
    item->setToolTip(plain_tooltip(qt(found.message)));
    if (found.line > 0) messages[found.line] << qt(found.message);
    if (is_fault) faulty.insert(found.line);
  }
  for (const auto& [line, said] : messages)
    code_->explain_line(line - 1, faulty.contains(line) ? LineMark::faulty : LineMark::doubtful,
                        said);
  findings_->setFixedHeight(std::min(findings_->count(), 3) * findings_->sizeHintForRow(0) + 6);
  findings_->setVisible(findings_->count() > 0);
  findings_->setCurrentRow(0);
}

}  // namespace speedlab
