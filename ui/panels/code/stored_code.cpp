#include "ui/panels/code/stored_code.hpp"

#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>

#include "ui/common/form_field.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

StoredCode::StoredCode() : chooser_(choice_box("stored-chooser")) {
  chooser_->setAccessibleName("File in the report");
  auto* save = new QPushButton("Save as file…");
  save->setObjectName("save-stored");
  connect(save, &QPushButton::clicked, this, [this] {
    const Entry& entry = entries_.at(chooser_->currentIndex());
    // Copies, since a run may replace the report while a dialog is open.
    Q_EMIT save_wanted(QString(entry.name), std::string(*entry.text));
  });
  connect(chooser_, &QComboBox::activated, this, &StoredCode::show_entry);
  auto* top = new QHBoxLayout;
  top->addWidget(chooser_, 1);
  top->addWidget(save);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 2, 0, 0);
  column->setSpacing(2);
  column->addLayout(top);
  column->addWidget(plain_label("This text is only for reading. To run it, save it as a file."));
}

void StoredCode::add_file(const CodeFile& file) {
  const QString title =
      qt(file.name) + (file.attempt > 0 ? QString(", attempt %1").arg(file.attempt) : QString());
  entries_.push_back({qt(file.name), &file.source, &file});
  chooser_->addItem(title);
  for (const auto& [path, text] : file.headers) {
    entries_.push_back({qt(path), &text});
    chooser_->addItem(QString("%1, a header of %2").arg(qt(path), title));
  }
}

void StoredCode::show_report(std::shared_ptr<const Report> report) {
  const QString chosen = chooser_->currentText();
  chooser_->clear();
  entries_.clear();
  report_ = std::move(report);
  if (!report_ || !report_->plan.runs_code()) return;
  for (const CodeFile& file : report_->plan.code) add_file(file);
  if (const std::optional<Lab>& lab = report_->plan.lab) {
    if (!lab->is_students_copy) add_file(lab->reference);
    if (lab->tests) add_file(*lab->tests);
    entries_.push_back({"lab.json", &lab->json});
    chooser_->addItem("lab.json");
    for (const auto& [name, text] : lab->texts) {
      entries_.push_back({qt(name), &text});
      chooser_->addItem(qt(name));
    }
  }
  chooser_->setCurrentIndex(std::max(0, chooser_->findText(chosen)));
  show_entry();
}

void StoredCode::show_job(const Job& job) {
  const std::string name = job.code.empty() ? "reference.cpp" : job.code;
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.file != nullptr && entry.file->name == name && entry.file->attempt == job.attempt;
  });
  if (found == entries_.end()) return;
  chooser_->setCurrentIndex(static_cast<int>(found - entries_.begin()));
  show_entry();
}

void StoredCode::show_entry() {
  if (code_ == nullptr) {
    code_ = new CheckedCode("stored");
    code_->editor().setReadOnly(true);
    qobject_cast<QVBoxLayout*>(layout())->insertWidget(1, code_, 1);
  }
  const Entry& entry = entries_.at(chooser_->currentIndex());
  if (code_->editor().text() != qt(*entry.text)) code_->editor().setText(qt(*entry.text));
  if (entry.file != nullptr) {
    code_->show_results(*report_, *entry.file);
  } else {
    code_->show_no_results("");
  }
}

}  // namespace speedlab
