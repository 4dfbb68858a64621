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

/// For each line of `then`, its position in `now`. A line that was changed keeps its place after
/// the line before it, and one that was deleted gets that of the line which followed it.
std::vector<int> moved_lines(const QStringList& then, const QStringList& now);

}  // namespace speedlab
