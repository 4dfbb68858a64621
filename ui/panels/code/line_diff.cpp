#include "ui/panels/code/line_diff.hpp"

#include <algorithm>

namespace speedlab {

LineDiff diff_lines(const QStringList& left, const QStringList& right) {
  const auto rows = static_cast<int>(left.size());
  const auto columns = static_cast<int>(right.size());
  const auto same = [&](int row, int column) {
    return !left[row].isEmpty() && left[row] == right[column];
  };
  // How many lines the two have in common from each pair of positions on.
  std::vector common(rows + 1, std::vector<int>(columns + 1));
  for (int row = rows - 1; row >= 0; --row) {
    for (int column = columns - 1; column >= 0; --column) {
      common[row][column] = same(row, column)
                                ? 1 + common[row + 1][column + 1]
                                : std::max(common[row + 1][column], common[row][column + 1]);
    }
  }

  LineDiff diff;
  for (int row = 0, column = 0; row < rows || column < columns;) {
    if (row < rows && column < columns && same(row, column)) {
      ++row;
      ++column;
    } else if (column == columns ||
               (row < rows && common[row + 1][column] == common[row][column])) {
      if (!left[row].isEmpty()) diff.left.push_back(row);
      ++row;
    } else {
      if (!right[column].isEmpty()) diff.right.push_back(column);
      ++column;
    }
  }
  return diff;
}

}  // namespace speedlab
