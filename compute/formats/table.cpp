#include "compute/formats/table.hpp"

#include <algorithm>
#include <charconv>

#include "compute/base/one_line.hpp"

namespace speedlab {
namespace {

using Row = std::vector<std::string>;

std::vector<Row> with_titles(const Table& table) {
  std::vector<Row> rows(1);
  for (const Column& column : table.columns) rows.front().push_back(column.title);
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  for (Row& row : rows) std::ranges::transform(row, row.begin(), one_line);
  return rows;
}

/// Pads every cell to the width of its column.
std::vector<Row> padded(std::vector<Row> rows, const std::vector<Column>& columns) {
  for (std::size_t column = 0; column < columns.size(); ++column) {
    std::size_t width = 0;
    for (const Row& row : rows) width = std::max(width, width_in_terminal(row[column]));
    for (Row& row : rows) {
      std::string& cell = row[column];
      cell.insert(columns[column].align == Align::right ? 0 : cell.size(),
                  width - width_in_terminal(cell), ' ');
    }
  }
  return rows;
}

/// Spreadsheets run what begins with one of these signs, unless it is only a negative number.
bool looks_like_formula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of(' ');
  if (first == std::string_view::npos || cell.find_first_of("=+-@") != first) return false;
  double value = 0;
  const char* end = cell.data() + cell.size();
  return cell.find_first_not_of("0123456789.e+-") != std::string_view::npos ||
         std::from_chars(&cell.front(), end, value).ptr != end;
}

/// Cells that hold any of `special` are quoted.
std::string delimited(const Table& table, char separator, const char* special,
                      const char* line_end) {
  std::string text;
  for (Row& row : with_titles(table)) {
    for (std::string& cell : row) {
      if (&cell != &row.front()) text += separator;
      if (looks_like_formula(cell)) cell.insert(0, 1, '\'');
      if (cell.find_first_of(special) == std::string::npos) {
        text += cell;
        continue;
      }
      text += '"';
      for (const char letter : cell) text.append(letter == '"' ? 2 : 1, letter);
      text += '"';
    }
    text += line_end;
  }
  return text;
}

}  // namespace

std::size_t width_in_terminal(const std::string& text) {
  return static_cast<std::size_t>(std::ranges::count_if(
      text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }));
}

std::vector<std::string> take_notes(Table& table) {
  std::vector<std::string> notes;
  const auto tag = [](std::size_t index) { return "[" + std::to_string(index + 1) + "]"; };
  table.columns.back().title.clear();
  for (Row& row : table.rows) {
    if (row.back().empty()) continue;
    const auto position =
        static_cast<std::size_t>(std::ranges::find(notes, row.back()) - notes.begin());
    if (position == notes.size()) notes.push_back(row.back());
    row.back() = tag(position);
  }
  for (std::size_t index = 0; index < notes.size(); ++index)
    notes[index].insert(0, tag(index) + " ");
  return notes;
}

std::string to_text(const Table& table) {
  std::string text;
  for (const Row& row : padded(with_titles(table), table.columns)) {
    for (const std::string& cell : row) text += cell + "  ";
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

// Spreadsheets in much of Europe split at semicolons, and could find a formula after one.
std::string to_csv(const Table& table) { return delimited(table, ',', "\",;", "\r\n"); }

std::string to_tsv(const Table& table) { return delimited(table, '\t', "\"", "\n"); }

std::string to_markdown(const Table& table) {
  std::vector<Row> rows = with_titles(table);
  for (Row& row : rows) std::ranges::transform(row, row.begin(), markdown_text);
  Row rule;
  for (const Column& column : table.columns) {
    rule.emplace_back(column.align == Align::right ? "---:" : "---");
  }
  rows.insert(rows.begin() + 1, rule);
  std::string text;
  for (const Row& row : rows) {
    for (const std::string& cell : row) text += "| " + cell + " ";
    text += "|\n";
  }
  return text;
}

std::string markdown_text(std::string_view text) {
  constexpr std::string_view markup = "\\`*_[]|~#$";
  std::string escaped;
  for (const char letter : one_line(text)) {
    // Not every dialect takes a backslash before the signs of HTML.
    if (letter == '<') {
      escaped += "&lt;";
    } else if (letter == '>') {
      escaped += "&gt;";
    } else if (letter == '&') {
      escaped += "&amp;";
    } else {
      if (markup.find(letter) != std::string_view::npos) escaped += '\\';
      escaped += letter;
    }
  }
  return escaped;
}

}  // namespace speedlab
