#include "ui/panels/lab/lab_form.hpp"

#include <QLineEdit>

#include "compute/analysis/points.hpp"
#include "compute/base/quantities.hpp"
#include "ui/common/icons.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/lab/lab_code.hpp"

namespace speedlab {
namespace {

LabTree json_of_typed_list(const QString& typed) {
  LabTree list;
  for (const QString& item : typed.split(',')) {
    if (!item.trimmed().isEmpty()) list.push_back(item.trimmed().toStdString());
  }
  return list;
}

std::string total_of_cases(const std::vector<LabCase>& cases) {
  if (cases.empty()) return "There are no cases, so passing earns 1 point.";
  double answers = 0;
  double speed = 0;
  double hidden = 0;
  for (const LabCase& one : cases) {
    const double top_step = one.speed.empty() ? 0 : one.speed.back().points;
    answers += one.points;
    speed += top_step;
    if (one.is_hidden) hidden += one.points + top_step;
  }
  std::string text = "Points in all: " + points_text(answers + speed);
  if (speed > 0)
    text +=
        ", with " + points_text(answers) + " for answers and " + points_text(speed) + " for speed";
  return text + (hidden > 0 ? ". Hidden cases hold " + points_text(hidden) + " of them." : ".");
}

}  // namespace

LabForm::LabForm(QWidget* task, QWidget* offer) : total_(lab_heading({})) {
  setObjectName("lab-tabs");
  addTab(make_task_tab(task), "Task");
  addTab(make_function_tab(offer), "Function");
  addTab(make_cases_tab(), "Cases");
  addTab(make_rules_tab(), "Rules");
}

void LabForm::on_edit(const std::function<void(const std::string&)>& edited) {
  draft_.edited = [this, edited] { edited(lab_text_of(draft_.tree)); };
}

FormField* LabForm::add_field(const std::string& key, const QString& title, FieldKind kind,
                              const QString& placeholder, const std::string& hint) {
  auto* line = new QLineEdit;
  line->setObjectName(qt("lab-" + key));
  line->setPlaceholderText(placeholder);
  auto* field = new FormField(title, line);
  connect(line, &QLineEdit::textEdited, this, [this, key, kind](const QString& typed) {
    LabTree value = kind == FieldKind::list ? json_of_typed_list(typed) : json_of_typed(typed);
    if (kind == FieldKind::string && !value.is_null()) value = typed.trimmed().toStdString();
    draft_.tree[key] = value;
    draft_.edited();
  });
  const auto reload = [this, key, line] {
    line->setText(typed_of_json(member_of(draft_.tree, key)));
    line->setCursorPosition(0);
    line->setReadOnly(draft_.is_locked);
  };
  const auto show = [this, key, hint, field, line, reload, kind](const FieldError* mistake) {
    // A size's new name may have changed a formula.
    if (kind == FieldKind::number && json_of_typed(line->text()) != member_of(draft_.tree, key))
      reload();
    field->check([&] {
      if (mistake != nullptr && mistake->is_within(key))
        throw InputError("It " + mistake->fault + ".");
      return hint;
    });
    return field->has_error();
  };
  parts_.push_back({field, reload, show});
  return field;
}

LabTable* LabForm::add_table(const LabRows& rows) {
  auto* table = new LabTable(draft_, rows);
  parts_.push_back({table, [table] { table->reload(); },
                    [table](const FieldError* mistake) { return table->show_mistake(mistake); }});
  return table;
}

QWidget* LabForm::make_task_tab(QWidget* task) {
  auto* tab = new QWidget;
  auto* column = new QVBoxLayout(tab);
  auto* row = new QHBoxLayout;
  column->addLayout(row);
  row->addWidget(add_field("title", "Title", FieldKind::string), 1);
  row->addWidget(add_field("description", "Description", FieldKind::string, "One more line"), 1);
  column->addWidget(task, 1);
  return tab;
}

QWidget* LabForm::make_function_tab(QWidget* offer) {
  const int line = fontMetrics().height();
  auto* tab = new QWidget;
  auto* column = new QVBoxLayout(tab);
  auto* row = new QHBoxLayout;
  row->setSpacing(line);
  column->addLayout(row, 4);
  row->addWidget(add_field("function", "Function", FieldKind::string, "solve",
                           "The name of what the students write."),
                 2);
  row->addWidget(add_table(size_rows(draft_.tree)), 5);
  row->addWidget(add_table(setting_rows(draft_.tree)), 4);
  column->addWidget(add_table(parameter_rows(draft_.tree)), 7);
  declarations_->setObjectName("lab-declarations");
  declarations_->setAccessibleName("Declarations of the function, fill and judge");
  declarations_->setReadOnly(true);
  declarations_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  declarations_->setFont(code_font());
  declarations_->setFixedHeight(QFontMetrics(code_font()).lineSpacing() * 5 + line * 2 / 3);
  column->addWidget(declarations_);
  column->addWidget(offer);
  return tab;
}

QWidget* LabForm::make_cases_tab() {
  auto* tab = new QWidget;
  auto* column = new QVBoxLayout(tab);
  total_->setObjectName("lab-total");
  column->addWidget(add_table(case_rows(draft_.tree)), 1);
  column->addWidget(total_);
  return tab;
}

void LabForm::show_json(const std::string& json, bool is_locked) {
  draft_.is_locked = is_locked;
  try {
    draft_.tree = lab_tree_of(json);
  } catch (const InputError&) {
    draft_.tree = LabTree::object();
    draft_.is_locked = true;
    declarations_->clear();
    reload();
    throw;
  }
  reload();
}

void LabForm::reload() {
  for (const Part& part : parts_) part.reload();
}

void LabForm::show_description(const LabDescription& lab) {
  show_mistake(nullptr);
  QStringList lines;
  for (const LabFunction& function : lab_functions(lab.workload))
    lines << qt(function.declaration()) + ";";
  declarations_->setPlainText(lines.join('\n'));
  declarations_->setEnabled(true);
  total_->setText(qt(total_of_cases(lab.cases)));
}

bool LabForm::show_mistake(const FieldError* mistake) {
  declarations_->setEnabled(false);
  total_->setText("The total is known once the lab has no mistake.");
  const QWidget* faulty = nullptr;
  for (const Part& part : parts_) {
    if (part.show_mistake(mistake)) faulty = part.widget;
  }
  for (int tab = 0; tab < count(); ++tab) {
    const bool has_it = faulty != nullptr && widget(tab)->isAncestorOf(faulty);
    setTabIcon(tab, has_it ? named_icon("x-circle-fill", Theme::matching(palette()).bad) : QIcon());
  }
  return faulty != nullptr;
}

void LabForm::turn_to_mistake() {
  for (int tab = 0; tab < count(); ++tab) {
    if (!tabIcon(tab).isNull()) setCurrentIndex(tab);
  }
}

}  // namespace speedlab
