#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace speedlab {

enum class Align { left, right };

struct Column {
  std::string title;
  Align align = Align::left;
};

struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;
};

/// Puts "[1]" and so on for the long texts of the last column, and gives those, each after its
/// number.
std::vector<std::string> take_notes(Table& table);

/// Code points: "µs" and "×" take more bytes than columns.
std::size_t width_in_terminal(const std::string& text);

/// Columns padded for a terminal.
std::string to_text(const Table& table);

/// RFC 4180, in UTF-8. Text that a spreadsheet would take for a formula gets an apostrophe first.
std::string to_csv(const Table& table);

/// For pasting into a spreadsheet: one line for each row, and formulas disarmed as in CSV.
std::string to_tsv(const Table& table);

/// A GitHub table, in which markup in a cell stays text.
std::string to_markdown(const Table& table);

/// Text on one line that Markdown shows as it is.
std::string markdown_text(std::string_view text);

}  // namespace speedlab
