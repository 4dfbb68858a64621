#include "compute/marking/uploads/saved_sheet.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

std::string sheet_from_utf16(std::string_view bytes) {
  const std::size_t low = bytes.front() == '\xFF' ? 0 : 1;
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + low]) |
                                   static_cast<unsigned char>(bytes[at + 1 - low]) << 8U);
  }
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    throw InputError("Its text is damaged. Download it again.");
  }
}

/// Reads RFC 4180, and like a spreadsheet takes a quote inside a bare cell for a letter.
class SheetScanner {
 public:
  SheetScanner(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  [[nodiscard]] bool is_over() const { return rest_.empty(); }
  /// The line of a quote that the file never closes, or 0.
  [[nodiscard]] int open_quote() const { return open_quote_; }

  SavedSheet::Row next_row() {
    SavedSheet::Row row{{next_cell()}, "", line_};
    while (rest_.starts_with(separator_)) {
      rest_.remove_prefix(1);
      row.cells.push_back(next_cell());
    }
    row.ending = rest_.substr(0, rest_.starts_with("\r\n") ? 2 : 1);
    rest_.remove_prefix(row.ending.size());
    ++line_;
    return row;
  }

 private:
  SavedSheet::Cell next_cell() {
    std::string text;
    std::size_t at = 0;
    for (bool is_quoted = rest_.starts_with('"'); is_quoted;) {
      const std::size_t close = std::min(rest_.find('"', at + 1), rest_.size());
      if (close == rest_.size()) open_quote_ = line_;
      text += rest_.substr(at + 1, close - at - 1);
      at = std::min(close + 1, rest_.size());
      is_quoted = rest_.substr(at).starts_with('"');
      if (is_quoted) text += '"';
    }
    const std::string ends{separator_, '\r', '\n'};
    const std::size_t end = std::min(rest_.find_first_of(ends, at), rest_.size());
    SavedSheet::Cell cell{std::string(rest_.substr(0, end)),
                          text + std::string(rest_.substr(at, end - at))};
    line_ += static_cast<int>(std::ranges::count(text, '\n'));
    rest_.remove_prefix(end);
    return cell;
  }

  std::string_view rest_;
  char separator_;
  int line_ = 1;
  int open_quote_ = 0;
};

bool is_blank_cell(const SavedSheet::Cell& cell) {
  return cell.text.find_first_not_of(" \t") == std::string::npos;
}

std::size_t filled_cells(const SavedSheet::Row& row) {
  return row.cells.size() - std::ranges::count_if(row.cells, is_blank_cell);
}

/// The first row that is wide enough, if there is one near the top.
std::optional<SavedSheet::Row> next_headings(SheetScanner& scanner) {
  constexpr int most_title_rows = 20;
  for (int row = 0; row <= most_title_rows && !scanner.is_over(); ++row) {
    SavedSheet::Row headings = scanner.next_row();
    if (filled_cells(headings) >= SavedSheet::least_columns) return headings;
  }
  return std::nullopt;
}

/// Only the headings are asked, since the other rows have commas in dates, names and numbers.
char separator_of_sheet(std::string_view text) {
  std::optional<SavedSheet::Row> best;
  char found = 0;
  for (const char separator : {',', ';', '\t'}) {
    SheetScanner scanner(text, separator);
    const std::optional<SavedSheet::Row> headings = next_headings(scanner);
    if (!headings) continue;
    if (!best || headings->line < best->line ||
        (headings->line == best->line && filled_cells(*headings) > filled_cells(*best))) {
      best = headings;
      found = separator;
    }
  }
  if (!best) throw InputError("It has no row of headings, between commas, semicolons or tabs.");
  return found;
}

std::string quoted_cell(const std::string& text, char separator) {
  if (text.find_first_of({separator, '"', '\r', '\n'}) == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

SavedSheet::SavedSheet(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    bytes = sheet_from_utf16(bytes);
  if (bytes.starts_with("PK\x03\x04") || bytes.find('\0') != std::string::npos)
    throw InputError("It is not a CSV file. Take the one that was downloaded, or save it as CSV.");
  if (bytes.starts_with(utf8_mark)) byte_order_mark_ = utf8_mark;
  const std::string_view body = std::string_view(bytes).substr(byte_order_mark_.size());
  separator_ = separator_of_sheet(body);
  SheetScanner scanner(body, separator_);
  rows_.push_back(next_headings(scanner).value());
  while (!scanner.is_over()) rows_.push_back(scanner.next_row());
  if (scanner.open_quote() > 0)
    throw InputError(fmt::format("Line {} opens a quote that never ends.", scanner.open_quote()));
  for (const Row& row : rows_) {
    const auto beyond = static_cast<std::ptrdiff_t>(std::min(columns(), row.cells.size()));
    if (!std::all_of(row.cells.begin() + beyond, row.cells.end(), is_blank_cell)) {
      throw InputError(fmt::format("Line {} has {} cells, but there are {} headings.", row.line,
                                   row.cells.size(), columns()));
    }
  }
}

bool SavedSheet::is_utf8() const { return utf8::is_valid(text()); }

std::string SavedSheet::cell(std::size_t row, std::size_t column) const {
  const std::vector<Cell>& cells = rows_.at(row).cells;
  return column < cells.size() ? cells[column].text : "";
}

std::string SavedSheet::words(std::size_t row, std::size_t column) const {
  std::string line = one_line(as_utf8(cell(row, column)));
  line.erase(line.find_last_not_of(' ') + 1);
  return line.erase(0, line.find_first_not_of(' '));
}

bool SavedSheet::is_blank(std::size_t row) const { return filled_cells(rows_.at(row)) == 0; }

void SavedSheet::set(std::size_t row, std::size_t column, std::string text) {
  std::vector<Cell>& cells = rows_.at(row).cells;
  cells.resize(std::max(cells.size(), column + 1));
  cells[column] = {quoted_cell(text, separator_), std::move(text)};
}

std::string SavedSheet::text(char separator) const {
  std::string whole = byte_order_mark_;
  for (const Row& row : rows_) {
    for (const Cell& one : row.cells) {
      if (&one != &row.cells.front()) whole += separator;
      whole += separator == separator_ ? one.saved : quoted_cell(one.text, separator);
    }
    whole += row.ending;
  }
  return whole;
}

std::optional<double> number_in_cell(std::string_view cell) {
  if (cell.find_first_not_of("0123456789.,-") != std::string_view::npos) return std::nullopt;
  const std::size_t sign = cell.find_last_of(".,");
  std::string plain(cell.substr(0, sign));
  std::erase_if(plain, [](char letter) { return letter == '.' || letter == ','; });
  if (sign != std::string_view::npos) plain += "." + std::string(cell.substr(sign + 1));
  double value = 0;
  const char* end = plain.data() + plain.size();
  const auto [stop, error] = std::from_chars(plain.data(), end, value);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace speedlab
