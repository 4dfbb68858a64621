// What the Data view says, apart from how it is drawn.
#pragma once

#include "compute/analysis/times_chart.hpp"

namespace speedlab {

/// How blocks of one thread for each item cover a problem. A line of items has one row.
struct GridCover {
  Index columns = 0;
  Index rows = 0;
  Block block;

  [[nodiscard]] Index grid_columns() const { return divide_up(columns, block.columns); }
  [[nodiscard]] Index grid_rows() const { return divide_up(rows, block.rows); }
  [[nodiscard]] Index threads() const { return grid_columns() * grid_rows() * block.threads(); }
  [[nodiscard]] Index idle_threads() const { return threads() - columns * rows; }
  [[nodiscard]] std::string text() const;
};

struct DataSheet {
  Captions captions;
  std::string answer;  ///< A sentence or two.
  std::vector<Excerpt> excerpts;
  Index size = 0;
  GridCover coverage;
  std::vector<Picture> pictures{};    ///< They take the place of the coverage.
  std::vector<int> row_threads{};     ///< Tints the picture.
  std::vector<Grid> failing_grids{};  ///< Drawn where there is no excerpt and no picture.
};

/// The results whose sheets differ: wrong ones, and one for each input and block.
std::vector<const Result*> results_with_sheets(const Report& report);

DataSheet data_sheet(const Report& report, const Result& result);

/// The same, with the picture tinted by the result's threads. There must be a picture.
DataSheet thread_sheet(const Report& report, const Result& result);

/// An excerpt of a matrix of this size, as it is drawn and printed.
Grid grid_of(const Excerpt& excerpt, Index size);

/// "A", or "A, rows 0 to 7 and columns 0 to 7".
std::string excerpt_title(const Excerpt& excerpt, Index size);

/// The numbers of every input, and of every wrong output, for a terminal.
std::string data_text(const Report& report);

}  // namespace speedlab
