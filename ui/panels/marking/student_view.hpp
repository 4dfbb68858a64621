#pragma once

#include <QListWidget>
#include <QPlainTextEdit>

#include <filesystem>

#include "compute/model/mark.hpp"
#include "compute/model/report.hpp"
#include "ui/common/form_field.hpp"
#include "ui/panels/code/code_editor.hpp"

namespace speedlab {

/// One student's verdict and its reason, above their code with the findings at its lines.
class StudentView : public QWidget {
 public:
  StudentView();

  /// The code is that of the student's report in the marks' `folder`.
  void show_student(const Mark& mark, const std::filesystem::path& folder);

 private:
  struct Source {
    QString text;
    std::vector<Diagnostic> findings{};
  };

  void add_file(const Report& report, const CodeFile& file);
  void show_source(int index);

  std::vector<Source> sources_;  ///< One for each item of `files_`.
  QLabel* title_;
  QPlainTextEdit* reason_ = new QPlainTextEdit;
  QComboBox* files_ = choice_box("student-files");
  CodeEditor* code_ = new CodeEditor;
  QListWidget* findings_ = new QListWidget;
};

}  // namespace speedlab
