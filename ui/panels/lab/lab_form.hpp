#pragma once

#include <QCheckBox>
#include <QPlainTextEdit>
#include <QTabWidget>

#include "compute/formats/lab_json.hpp"
#include "ui/common/form_field.hpp"
#include "ui/panels/lab/lab_table.hpp"

namespace speedlab {

/// The tabs that edit lab.json: Task, Function, Cases and Rules.
class LabForm : public QTabWidget {
 public:
  /// `task` goes below the title, and `offer` below the declarations.
  LabForm(QWidget* task, QWidget* offer);

  /// It is called after each edit, with the new text of lab.json.
  void on_edit(const std::function<void(const std::string& json)>& edited);
  /// Throws InputError for text that the form cannot hold, which leaves it empty and locked.
  void show_json(const std::string& json, bool is_locked);

  /// Shows what follows from a lab without mistakes.
  void show_description(const LabDescription& lab);
  /// Shows the mistake beside its field, and says whether the form has that field.
  bool show_mistake(const FieldError* mistake);
  /// Turns to the tab that has the mistake, if one has.
  void turn_to_mistake();

 private:
  enum class FieldKind { string, number, list };

  /// A field or a table.
  struct Part {
    QWidget* widget;
    std::function<void()> reload;
    std::function<bool(const FieldError*)> show_mistake;
  };

  QWidget* make_task_tab(QWidget* task);
  QWidget* make_function_tab(QWidget* offer);
  QWidget* make_cases_tab();
  QWidget* make_rules_tab();
  QWidget* make_backends();
  FormField* add_field(const std::string& key, const QString& title, FieldKind kind,
                       const QString& placeholder = {}, const std::string& hint = {});
  /// A field that holds `word`, or is absent.
  QCheckBox* add_switch(const std::string& key, const std::string& word, const QString& title);
  LabTable* add_table(const LabRows& rows);
  void reload();

  LabDraft draft_;
  std::vector<Part> parts_;
  QPlainTextEdit* declarations_ = new QPlainTextEdit;
  QLabel* total_;
};

}  // namespace speedlab
