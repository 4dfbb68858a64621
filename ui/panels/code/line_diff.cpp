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

std::vector<int> moved_lines(const QStringList& then, const QStringList& now) {
  // This is asked at every key, so only what lies between the first and the last edit is compared.
  const auto head = std::ranges::mismatch(then, now).in1 - then.begin();
  const auto tail =
      std::mismatch(then.rbegin(), then.rend() - head, now.rbegin(), now.rend() - head).first -
      then.rbegin();
  const auto middle_of = [&](const QStringList& lines) {
    QStringList middle = lines.mid(head, lines.size() - head - tail);
    for (QString& line : middle) line += '\n';  // An empty line counts here too.
    return middle;
  };
  const QStringList left = middle_of(then);
  const QStringList right = middle_of(now);
  constexpr qsizetype most_pairs = 250'000;
  const bool is_compared = left.size() * right.size() <= most_pairs;
  const LineDiff diff = is_compared ? diff_lines(left, right) : LineDiff{};
  const auto differs = [&](const std::vector<int>& lines, qsizetype size, qsizetype line) {
    const qsizetype within = line - head;
    return within >= 0 && within < size &&
           (!is_compared || std::ranges::binary_search(lines, within));
  };

  std::vector<int> moved;
  for (qsizetype from = 0, to = 0; from < then.size(); ++from) {
    const bool is_changed = differs(diff.left, left.size(), from);
    while (!is_changed && differs(diff.right, right.size(), to)) ++to;
    moved.push_back(static_cast<int>(std::min(to, now.size() - 1)));
    if (!is_changed || differs(diff.right, right.size(), to)) ++to;
  }
  return moved;
}

}  // namespace speedlab
