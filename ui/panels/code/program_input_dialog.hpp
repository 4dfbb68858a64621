#pragma once

#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>

#include "ui/state/program_input.hpp"

namespace speedlab {

/// Asks for a whole program's arguments, standard input and further source files.
class ProgramInputDialog : public QDialog {
 public:
  ProgramInputDialog(QWidget* parent, const ProgramInput& input);

  [[nodiscard]] ProgramInput input() const;

 private:
  /// A field with a button that chooses its file or, for a list, adds files to it.
  void add_file_field(QFormLayout& form, const QString& title, QLineEdit* field, bool is_list);
  void choose_files(QLineEdit& field, bool is_list);

  QString source_;
  QLineEdit* arguments_;
  QLineEdit* input_file_;
  QLineEdit* other_files_;
};

}  // namespace speedlab
