// Canvas's gradebook, as lib/gradebook_exporter.rb writes it and lib/gradebook_importer.rb reads
// it. Its own headings are English in every language. Between them and the students lie a row of
// "Points Possible" and perhaps one of "Manual Posting".
#include <fmt/format.h>

#include <regex>

#include "compute/formats/typed_text.hpp"
#include "compute/marking/uploads/grade_sheet.hpp"

namespace speedlab {
namespace {

/// The name takes one column, or two.
std::size_t canvas_id_column(const SavedSheet& cells) {
  return cells.words(0, 0) == "LastName" ? 2 : 1;
}

std::optional<std::size_t> row_of_points_possible(const SavedSheet& cells) {
  for (std::size_t row = 1; row < cells.rows(); ++row) {
    if (cells.words(row, 0) == "Points Possible") return row;
  }
  return std::nullopt;
}

/// An assignment's heading ends in its number. So may a total's, but that is "(read only)".
std::vector<std::size_t> assignment_columns(const SavedSheet& cells, std::size_t points_row) {
  static const std::regex form(R"(.{1,300} \(\d+\))");
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < cells.columns(); ++column) {
    const std::string most = cells.words(points_row, column);
    if (std::regex_match(cells.words(0, column), form) && (most.empty() || number_in_cell(most)))
      columns.push_back(column);
  }
  return columns;
}

ListedStudent canvas_student(const SavedSheet& cells, std::size_t row, std::size_t grade_column) {
  const std::size_t id_column = canvas_id_column(cells);
  ListedStudent student{row, cells.words(row, id_column)};
  student.name = cells.words(row, 0) + (id_column == 2 ? ", " + cells.words(row, 1) : "");
  if (const std::vector<std::string> names = split_at(student.name, ","); names.size() == 2)
    student.aliases.push_back(names[1] + " " + names[0]);
  for (std::size_t column = id_column + 1; column < grade_column; ++column) {
    if (cells.words(0, column).starts_with("SIS "))
      student.aliases.push_back(cells.words(row, column));
  }
  const std::string grade = plain_text(cells.words(row, grade_column));
  student.is_closed = grade == "ex" || grade == "n/a";
  return student;
}

}  // namespace

bool has_canvas_headings(const SavedSheet& cells) {
  return (cells.words(0, 0) == "Student" || cells.words(0, 0) == "LastName") &&
         cells.words(0, canvas_id_column(cells)) == "ID";
}

GradeSheet read_canvas_export(SavedSheet cells, const std::string& column) {
  if (!has_canvas_headings(cells)) {
    throw InputError(
        "Its headings do not begin with Student and ID. Take the file that Export gives, in "
        "Canvas's Grades.");
  }
  if (!cells.is_utf8()) throw InputError("Canvas takes only UTF-8. Save it as “CSV UTF-8”.");
  const std::optional<std::size_t> points_row = row_of_points_possible(cells);
  if (!points_row) throw InputError("It lacks the row “Points Possible”. Export it again.");
  const std::vector<std::size_t> assignments = assignment_columns(cells, *points_row);
  if (assignments.empty())
    throw InputError("It has no assignment. Publish one in Canvas, and export the grades again.");

  GradeSheet sheet{GradeSystem::canvas, std::move(cells)};
  sheet.grade_column = choose_grade_column(sheet.cells, assignments, column,
                                           "Canvas's export has several assignments.");
  sheet.most = sheet.cells.words(*points_row, sheet.grade_column);
  for (std::size_t row = 1; row < sheet.cells.rows(); ++row) {
    if (row != *points_row && !sheet.cells.words(row, canvas_id_column(sheet.cells)).empty())
      sheet.students.push_back(canvas_student(sheet.cells, row, sheet.grade_column));
  }
  if (sheet.students.empty()) throw InputError("It lists no student.");
  return sheet;
}

}  // namespace speedlab
