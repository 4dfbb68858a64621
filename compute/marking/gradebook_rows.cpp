#include "compute/marking/gradebook_rows.hpp"

#include <algorithm>

#include "compute/formats/input_file.hpp"

namespace speedlab {
namespace {

std::vector<std::vector<std::string>> split_csv(std::string_view text) {
  // The first title holds none of these, and spreadsheets in much of Europe save semicolons.
  const std::size_t first = text.find_first_of(",;\t");
  const char separator = first == std::string_view::npos ? ',' : text[first];
  std::vector<std::vector<std::string>> rows(1, std::vector<std::string>(1));
  bool is_quoted = false;
  char previous = 0;
  for (const char letter : text) {
    if (letter == '"') {
      if (!is_quoted && previous == '"') rows.back().back() += letter;
      is_quoted = !is_quoted;
    } else if (!is_quoted && letter == separator) {
      rows.back().emplace_back();
    } else if (!is_quoted && letter == '\n') {
      rows.emplace_back(1);
    } else if (is_quoted || letter != '\r') {
      rows.back().back() += letter;
    }
    previous = letter;
  }
  return rows;
}

/// Takes off the apostrophe that keeps a spreadsheet from reading a formula.
std::string without_formula_guard(const std::string& cell) {
  const bool is_guarded = cell.size() > 1 && cell.front() == '\'' &&
                          std::string_view("=+-@\t\r ").find(cell[1]) != std::string_view::npos;
  return is_guarded ? cell.substr(1) : cell;
}

std::vector<GradebookRow> rows_in_gradebook(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path) || std::filesystem::is_empty(path)) return {};
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string text = naming_file(path, [&] { return read_file(path, 64, "gradebook"); });
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  const std::vector<std::vector<std::string>> lines = split_csv(text);
  const std::vector<std::string>& titles = lines.front();
  std::vector<GradebookRow> rows;
  for (std::size_t line = 1; line < lines.size(); ++line) {
    GradebookRow row;
    for (std::size_t column = 0; column < std::min(titles.size(), lines[line].size()); ++column)
      row.cells.try_emplace(titles[column], without_formula_guard(lines[line][column]));
    if (!row.cell("Student").empty()) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace

std::vector<GradebookRow> written_rows_in(const std::filesystem::path& folder) {
  const std::filesystem::path copy = folder / written_gradebook_name;
  return rows_in_gradebook(std::filesystem::exists(copy) ? copy : folder / gradebook_name);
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
