#pragma once

#include <QStringList>

#include <vector>

namespace speedlab {

/// The positions of the lines that only one of two texts has.
struct LineDiff {
  std::vector<int> left;
  std::vector<int> right;
};

/// All lines outside a longest common subsequence. Empty lines are passed over.
LineDiff diff_lines(const QStringList& left, const QStringList& right);

}  // namespace speedlab
