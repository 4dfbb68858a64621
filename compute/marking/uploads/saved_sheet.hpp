// A CSV file as a teacher's system or spreadsheet saved it. All errors are InputErrors.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace speedlab {

/// It changes single cells, and keeps every other byte, whatever the quoting, the line ends and the
/// encoding. Row 0 has the headings: a title above them is left out, since no system takes one.
class SavedSheet {
 public:
  static constexpr std::size_t least_columns = 4;

  /// Finds the separator, which is a comma, a semicolon or a tab. UTF-16 becomes UTF-8.
  explicit SavedSheet(std::string bytes);

  [[nodiscard]] std::size_t rows() const { return rows_.size(); }
  [[nodiscard]] std::size_t columns() const { return rows_.front().cells.size(); }
  [[nodiscard]] char separator() const { return separator_; }
  [[nodiscard]] bool is_utf8() const;
  /// The line of the file on which the row begins.
  [[nodiscard]] int line_of(std::size_t row) const { return rows_.at(row).line; }

  /// Without its quotes. It is empty beyond the row's end.
  [[nodiscard]] std::string cell(std::size_t row, std::size_t column) const;
  /// The same in UTF-8, on one line and without spaces at its ends.
  [[nodiscard]] std::string words(std::size_t row, std::size_t column) const;
  [[nodiscard]] bool is_blank(std::size_t row) const;

  void set(std::size_t row, std::size_t column, std::string text);

  [[nodiscard]] std::string text() const { return text(separator_); }
  /// With another separator, cells are quoted anew.
  [[nodiscard]] std::string text(char separator) const;

  struct Cell {
    std::string saved;  ///< With its quotes.
    std::string text;
  };
  struct Row {
    std::vector<Cell> cells;
    std::string ending;
    int line = 1;
  };

 private:
  std::string byte_order_mark_;
  char separator_ = ',';
  std::vector<Row> rows_;
};

/// Reads "7.5", "7,50" and "1,000.00". As in Canvas, the last point or comma is the decimal sign.
std::optional<double> number_in_cell(std::string_view cell);

}  // namespace speedlab
