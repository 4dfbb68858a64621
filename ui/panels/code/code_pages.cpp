#include "ui/panels/code/code_pages.hpp"

#include <QEvent>
#include <QScopedValueRollback>
#include <QTabBar>

#include <algorithm>

#include "ui/common/qt_text.hpp"

namespace speedlab {

CodePages::CodePages(OpenFiles& files) : files_(files) {
  setObjectName("code-pages");
  setDocumentMode(true);
  setTabsClosable(true);
  addTab(stored_, "In the report");
  tabBar()->setTabButton(0, QTabBar::LeftSide, nullptr);
  tabBar()->setTabButton(0, QTabBar::RightSide, nullptr);
  connect(this, &QTabWidget::tabCloseRequested, this,
          [this](int index) { Q_EMIT close_wanted(path_at(index)); });
  connect(&files, &OpenFiles::changed, this, &CodePages::follow_files);
  connect(&files, &OpenFiles::text_changed, this, &CodePages::follow_text);
  show_report(nullptr);
}

QString CodePages::path_at(int index) const {
  const auto found = std::ranges::find_if(
      editors_, [&](const auto& entry) { return entry.second == widget(index); });
  return found == editors_.end() ? QString() : found->first;
}

QString CodePages::current_file() const { return path_at(currentIndex()); }

void CodePages::follow_files() {
  std::erase_if(editors_, [&](const auto& entry) {
    if (files_.find(entry.first) != nullptr) return false;
    removeTab(indexOf(entry.second));
    entry.second->deleteLater();
    return true;
  });
  for (const OpenFile& file : files_.all()) {
    if (!editors_.contains(file.path)) add_editor(file);
  }
  tabBar()->setVisible(!editors_.empty() || isTabVisible(indexOf(stored_)));
}

void CodePages::add_editor(const OpenFile& file) {
  CheckedCode* code = editors_[file.path] = new CheckedCode(file.name());
  code->editor().setText(qt(file.text));
  setTabToolTip(addTab(code, ""), plain_tooltip(file.path));
  connect(&code->editor(), &QsciScintilla::textChanged, this, [this, code, path = file.path] {
    if (is_filling_) return;
    const QScopedValueRollback guard(is_filling_, true);
    files_.edit(path, code->editor().text().remove('\r').toStdString());
  });
  connect(&code->check_panel(), &CheckPanel::export_wanted, this, &CodePages::picture_wanted);
  follow_text(file.path);
  show_results(file);
}

void CodePages::follow_text(const QString& path) {
  const OpenFile& file = *files_.find(path);
  CheckedCode& code = *editors_.at(path);
  setTabText(indexOf(&code), file.name().replace('&', "&&") + (file.is_unsaved() ? " •" : ""));
  if (is_filling_ || code.editor().text().remove('\r') == qt(file.text)) return;
  const QScopedValueRollback guard(is_filling_, true);
  code.editor().replace_text(qt(file.text));
  code.show_no_results("");
  show_results(file);
}

const CodeFile* CodePages::in_report(const OpenFile& file) const {
  if (!report_) return nullptr;
  const Plan& plan = report_->plan;
  const std::string name = file.name().toStdString();
  if (!file.can_race)
    return plan.lab && plan.lab->reference.name == name ? &plan.lab->reference : nullptr;
  const auto found = std::ranges::find_if(
      plan.code, [&](const CodeFile& ran) { return ran.name == name && ran.attempt == 0; });
  return found == plan.code.end() ? nullptr : &*found;
}

void CodePages::show_results(const OpenFile& file) {
  CheckedCode& code = *editors_.at(file.path);
  if (const CodeFile* ran = in_report(file)) {
    code.show_results(*report_, *ran);
  } else {
    code.show_no_results(file.can_race ? "Run saves this file and, if it is ticked in the form, "
                                         "races it. Check finds its faulty and slow lines."
                                       : "Run saves this file and reads it again.");
  }
}

void CodePages::show_report(const std::shared_ptr<const Report>& report) {
  report_ = report;
  const bool has_code = report && report->plan.runs_code();
  stored_->show_report(report);
  if (isTabVisible(indexOf(stored_)) != has_code) setTabVisible(indexOf(stored_), has_code);
  follow_files();
  for (const OpenFile& file : files_.all()) show_results(file);
}

void CodePages::show_checking(const QString& path) {
  if (editors_.contains(path)) editors_.at(path)->show_no_results("Checking…");
}

void CodePages::show_check(const QString& path, const CodeFile& file, const CheckReport& report) {
  if (editors_.contains(path)) editors_.at(path)->show_check(file, report);
}

void CodePages::show_file(const QString& path) {
  setCurrentWidget(editors_.at(path));
  editors_.at(path)->go_to_fault();
}

void CodePages::show_job(const Job& job) {
  for (const OpenFile& file : files_.all()) {
    const CodeFile* ran = in_report(file);
    const bool is_its_file = ran != nullptr && job.attempt == 0 &&
                             (file.can_race ? ran->name == job.code : job.code.empty());
    if (is_its_file && (ran->source == file.saved || files_.is_ticked(file))) {
      show_file(file.path);
      return;
    }
  }
  setCurrentWidget(stored_);
  stored_->show_job(job);
}

}  // namespace speedlab
