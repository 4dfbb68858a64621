// GPU work goes out in short launches: a kernel cannot be cancelled, and a card that drives a
// display is reset if one runs for seconds. This file sizes those launches; it makes no CUDA call.
#pragma once

#include <algorithm>
#include <chrono>

#include "compute/base/range.hpp"
#include "compute/base/time.hpp"

namespace speedlab {

/// Learns from each launch how many blocks the next may have. It carries over from the warm-up,
/// so that a short kernel is timed as a single launch.
class Pacer {
 public:
  /// `wave` is the number of blocks that fill the GPU once; fewer would take just as long.
  [[nodiscard]] Index next(Index remaining, Index wave) const {
    const Index usual = std::max(learned_, wave);
    return remaining <= 2 * usual ? remaining : usual / wave * wave;
  }

  void learn(Index blocks, Duration took) {
    // Grow warily near the goal: later blocks may cost more, as trial division's do.
    const double most = took < goal / 32 ? 8 : 2;
    const double factor = std::min(most, goal / std::max(took, Duration(1)));
    learned_ = static_cast<Index>(static_cast<double>(blocks) * factor);
  }

 private:
  /// The last launch may be twice this, which stays under 100 ms.
  static constexpr Duration goal = std::chrono::milliseconds(40);

  Index learned_ = 0;
};

/// A rectangle of blocks in a two-dimensional grid.
struct GridPatch {
  Index first_row = 0;
  Index first_column = 0;
  Index rows = 0;
  Index columns = 0;
};

inline constexpr Index most_grid_columns = 2'147'483'647;
inline constexpr Index most_grid_rows = 65'535;

/// The largest rectangle that one launch can take from the front of `blocks`, which counts row by
/// row through a grid `grid_columns` wide.
constexpr GridPatch first_patch(Range blocks, Index grid_columns) {
  const Index row = blocks.begin / grid_columns;
  const Index column = blocks.begin % grid_columns;
  if (column > 0 || blocks.size() < grid_columns) {
    return {row, column, 1, std::min(blocks.size(), grid_columns - column)};
  }
  return {row, 0, std::min(blocks.size() / grid_columns, most_grid_rows), grid_columns};
}

}  // namespace speedlab
