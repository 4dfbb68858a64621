#pragma once

#include <string>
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

/// Columns padded for a terminal.
std::string to_text(const Table& table);

}  // namespace speedlab
