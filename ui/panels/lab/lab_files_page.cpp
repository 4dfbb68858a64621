#include "ui/panels/lab/lab_files_page.hpp"

#include <QMenu>

#include "compute/code/starters.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/lab/lab_code.hpp"
#include "ui/panels/lab/lab_note.hpp"

namespace speedlab {

LabFilesPage::LabFilesPage(EditedLab& lab, ShowLabLine show_line)
    : lab_(lab), show_line_(std::move(show_line)) {
  setObjectName("lab-files");
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::NoFocus);
}

std::string LabFilesPage::starter_outline(Backend backend) const {
  Lab typed = lab_.as_typed();
  typed.is_students_copy = true;  // A lab of version 1 would otherwise give its reference.
  return starter_code(typed, backend);
}

std::vector<LabFilesPage::Row> LabFilesPage::rows() const {
  const auto in_tests = [this](auto add) {
    return [this, add] { return add(workload_.value(), lab_.text_of("tests.cpp")); };
  };
  std::vector<Row> all{
      {"reference", "reference.cpp", "",
       "A serial solution, which gives the right answers and the time to beat",
       [this] { return reference_outline(workload_.value()); }},
      {"fill", "tests.cpp", "fill", "Makes the inputs, where random numbers will not do",
       in_tests(with_fill_outline)},
      {"judge", "tests.cpp", "judge", "Says whether an answer is right, where several are",
       in_tests(with_judge_outline)},
      {"header", lab_header_name, "", "Structs for the parameters", header_outline},
      {"cpu-starter", "starter.cpp", "", "What students begin from on the CPU",
       [this] { return starter_outline(Backend::serial); }},
      {"cuda-starter", "starter.cu", "", "What students begin from in CUDA",
       [this] { return starter_outline(Backend::cuda); }}};
  for (const char* name : {"driver.cpp", "driver.c", "driver.cu"}) {
    if (lab_.has(name)) all.push_back({name, name, "", "Calls the students' function", nullptr});
  }
  for (const QString& name : lab_.solutions())
    all.push_back({name, name, "", "A solution, which students do not get", nullptr});
  return all;
}

void LabFilesPage::show_files(const std::optional<Workload>& workload) {
  workload_ = workload;
  if (QWidget* former = takeWidget()) former->deleteLater();  // A click in it may be under way.
  auto* sheet = new QWidget;
  grid_ = new QGridLayout(sheet);
  grid_->setHorizontalSpacing(fontMetrics().height());
  grid_->setColumnStretch(2, 1);
  for (const Row& row : rows()) add_row(row);
  add_solution_button();
  auto* note = new LabNote("lab-files-note");
  note->show_hint(
      "A fill may read the files in the folders data and hidden. Students do not get hidden.");
  grid_->addWidget(note, grid_->rowCount(), 0, 1, 3);
  grid_->setRowStretch(grid_->rowCount(), 1);
  setWidget(sheet);
  sheet->setAutoFillBackground(false);
  viewport()->setAutoFillBackground(false);
}

void LabFilesPage::add_row(const Row& row) {
  const auto line = [this, row] {
    return row.function.isEmpty()
               ? std::optional(0)
               : line_of_definition(lab_.text_of(row.file), row.function.toStdString());
  };
  const bool is_there = lab_.has(row.file) && line();
  const QString title = row.function.isEmpty() ? row.file : row.function + " in " + row.file;
  auto* button = new QPushButton(is_there ? "Open" : "Create");
  button->setObjectName("lab-file-" + row.id);
  button->setAccessibleName(button->text() + " " + title);
  button->setEnabled(is_there ? lab_.kind() != EditedLab::Kind::example
                              : lab_.kind() == EditedLab::Kind::own && workload_);
  connect(button, &QPushButton::clicked, this, [this, row, line] {
    showing_errors(this, [&] {
      // It may have been made elsewhere since this row was drawn.
      if (row.outline && !(lab_.has(row.file) && line())) lab_.edit(row.file, row.outline());
      show_line_(row.file, line().value_or(0));
    });
  });
  QLabel* name = plain_label(title);
  name->setWordWrap(false);
  name->setFont(code_font());
  name->setEnabled(is_there);
  const int at = grid_->rowCount();
  grid_->addWidget(button, at, 0);
  grid_->addWidget(name, at, 1);
  grid_->addWidget(plain_label(row.purpose), at, 2);
}

void LabFilesPage::add_solution_button() {
  auto* button = new QPushButton("Add a Solution");
  button->setObjectName("lab-add-solution");
  button->setAccessibleName(button->text());
  button->setEnabled(lab_.kind() == EditedLab::Kind::own && workload_);
  auto* menu = new QMenu(button);
  for (const Backend backend : all_backends) {
    if (backend == Backend::opencl) continue;  // A lab takes no .cl file.
    const auto add = [this, backend] { showing_errors(this, [&] { add_solution(backend); }); };
    menu->addAction(qt(title_of(backend)), this, add)
        ->setObjectName("lab-solution-" + qt(id_of(backend)));
  }
  button->setMenu(menu);
  grid_->addWidget(button, grid_->rowCount(), 0, 1, 2, Qt::AlignLeft);
}

void LabFilesPage::add_solution(Backend backend) {
  // Serial and OpenMP code differ from the reference by a few lines, so they begin as its copy.
  const bool copies =
      (backend == Backend::serial || backend == Backend::openmp) && lab_.has("reference.cpp");
  const QString pattern = "solutions/" + qt(id_of(backend)) + "-%1." + qt(row_of(backend).ending);
  show_line_(lab_.write_numbered(pattern,
                                 copies ? lab_.text_of("reference.cpp") : starter_outline(backend)),
             0);
}

}  // namespace speedlab
