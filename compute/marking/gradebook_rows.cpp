#include "compute/marking/gradebook_rows.hpp"

#include "compute/formats/input_file.hpp"
#include "compute/marking/uploads/saved_sheet.hpp"

namespace speedlab {
namespace {

/// Takes off the apostrophe that keeps a spreadsheet from reading a formula.
std::string without_formula_guard(const std::string& cell) {
  const bool is_guarded = cell.size() > 1 && cell.front() == '\'' &&
                          std::string_view("=+-@\t\r ").find(cell[1]) != std::string_view::npos;
  return is_guarded ? cell.substr(1) : cell;
}

std::vector<GradebookRow> rows_in_gradebook(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path) || std::filesystem::is_empty(path)) return {};
  const SavedSheet sheet =
      naming_file(path, [&] { return SavedSheet(read_file(path, 64, "gradebook")); });
  const bool is_utf8 = sheet.is_utf8();
  std::vector<GradebookRow> rows;
  for (std::size_t line = 1; line < sheet.rows(); ++line) {
    GradebookRow row;
    for (std::size_t column = 0; column < sheet.columns(); ++column) {
      row.cells.try_emplace(
          sheet.words(0, column),
          without_formula_guard(is_utf8 ? sheet.cell(line, column) : sheet.words(line, column)));
    }
    if (!row.cell("Student").empty()) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace

std::vector<GradebookRow> written_rows_in(const std::filesystem::path& folder) {
  const std::filesystem::path copy = folder / written_gradebook_name;
  if (std::filesystem::exists(copy)) return rows_in_gradebook(copy);
  try {
    return rows_in_gradebook(folder / gradebook_name);
  } catch (const InputError&) {
    return {};  // The teacher has made something else of it, and the reports must do.
  }
}

std::vector<EditedRow> edited_rows_in(const std::filesystem::path& folder) {
  const std::vector<GradebookRow> written = rows_in_gradebook(folder / written_gradebook_name);
  std::map<std::string, const GradebookRow*> by_page;
  std::map<std::string, const GradebookRow*> by_name;
  for (const GradebookRow& row : written) {
    if (!row.cell("Feedback").empty()) by_page[row.cell("Feedback")] = &row;
    by_name[row.cell("Student")] = &row;
  }
  std::vector<EditedRow> edited;
  for (const GradebookRow& row : rows_in_gradebook(folder / gradebook_name)) {
    // A spreadsheet turns the name 007 into 7, but leaves its page's name alone.
    const GradebookRow* own = by_name[row.cell("Student")];
    if (own == nullptr) own = by_page[row.cell("Feedback")];
    if (own == nullptr || own->cells != row.cells)
      edited.push_back({row, own != nullptr ? *own : row});
  }
  return edited;
}

}  // namespace speedlab
