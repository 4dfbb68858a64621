#include "compute/formats/table.hpp"

#include <algorithm>

namespace speedlab {
namespace {

using Row = std::vector<std::string>;

/// Code points: "µs" and "×" take more bytes than columns.
std::size_t width_of(const std::string& text) {
  return static_cast<std::size_t>(std::ranges::count_if(
      text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }));
}

std::vector<Row> with_titles(const Table& table) {
  std::vector<Row> rows(1);
  for (const Column& column : table.columns) rows.front().push_back(column.title);
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  return rows;
}

/// Pads every cell to the width of its column.
std::vector<Row> padded(std::vector<Row> rows, const std::vector<Column>& columns) {
  for (std::size_t column = 0; column < columns.size(); ++column) {
    std::size_t width = 0;
    for (const Row& row : rows) width = std::max(width, width_of(row[column]));
    for (Row& row : rows) {
      std::string& cell = row[column];
      cell.insert(columns[column].align == Align::right ? 0 : cell.size(), width - width_of(cell),
                  ' ');
    }
  }
  return rows;
}

}  // namespace

std::string to_text(const Table& table) {
  std::string text;
  for (const Row& row : padded(with_titles(table), table.columns)) {
    for (const std::string& cell : row) text += cell + "  ";
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace speedlab
