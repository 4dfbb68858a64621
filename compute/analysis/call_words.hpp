// One call's arrays, its prints and a thread's steps in words, for the terminal and the window.
#pragma once

#include <string>
#include <vector>

#include "compute/model/check.hpp"

namespace speedlab {

/// "in, given", "out, got" or "out, wanted".
std::string grid_title(const Grid& grid);

/// "part of 33 × 40" or "part of 1,031". Empty for a grid that shows its whole array.
std::string grid_extent(const Grid& grid);

/// What stands above a column and beside a row: "[3]". A long line of items is folded, and then
/// these add up to an item's index: "+3" and "[8]".
std::string column_heading(const Grid& grid, Index column);
std::string row_heading(const Grid& grid, Index row);

/// "The answer at size 2 is wrong." and its tally.
std::string call_headline(const ShownCall& call);

/// Whether any of its cells has this mark.
bool has_mark(const ShownCall& call, Grid::Mark mark);

/// A grid below its title, for a terminal. A wrong cell has a star.
std::string grid_text(const Grid& grid, const std::string& title);

/// The headline, and the grids side by side where they fit. Empty for a call without grids.
std::string call_text(const ShownCall& call);

/// Each call's lines below its label, and behind a bar, so that none can pass for a line of ours.
std::string prints_text(const Printed& printed);

/// A row of a thread's list. One without a line says where a launch begins, or what is left out.
struct StepRow {
  std::string header{};
  int line = 0;
  std::string act{};
  std::string cell{};
  std::string index{};
  std::string value{};
  bool is_faulty = false;
};

std::vector<StepRow> step_rows(const FollowedThread& thread);

/// Names the thread, and adds its remark.
std::string thread_headline(const FollowedThread& thread);

std::string thread_text(const FollowedThread& thread);

}  // namespace speedlab
