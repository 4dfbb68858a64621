// What a person needs to see of one call of `solve`: its arrays, and what it printed.
#pragma once

#include <string>
#include <vector>

#include "compute/base/range.hpp"

namespace speedlab {

/// A window on an array, small enough to read.
struct Grid {
  static constexpr Index most_rows = 8;  ///< And columns.

  enum class Content { input, got, wanted };
  /// A cell that is `unwritten` is wrong too.
  enum class Mark { none, wrong, unwritten };

  struct Cell {
    std::string text;
    Mark mark = Mark::none;

    bool operator==(const Cell&) const = default;
  };

  std::string name;
  Content content = Content::input;
  Index rows = 0;     ///< Of the whole array. 0 for one that has a single index.
  Index columns = 0;  ///< Of the whole array, or all its items.
  Index first_row = 0;
  Index first_column = 0;
  std::vector<std::vector<Cell>> cells{};  ///< Row by row.

  bool operator==(const Grid&) const = default;
};

struct ShownCall {
  std::string label;  ///< "size 3 (rows = 2, columns = 3)".
  /// What `check --only` takes to make this call again: "3", "2x3" or "wrong".
  std::string choice{};
  bool is_right = false;
  /// Inputs first. A call that crashed has none, nor has one whose reference would take too long.
  std::vector<Grid> grids{};
  std::string tally{};  ///< "2 of the 4 cells of out are wrong."

  bool operator==(const ShownCall&) const = default;
};

/// What code has printed, as lines of plain text.
struct Printed {
  struct Part {
    std::string call;  ///< Its label. Empty for a whole program, and in an older report.
    std::string text;
    bool has_failed = false;

    bool operator==(const Part&) const = default;
  };

  std::vector<Part> parts{};  ///< In the order of the calls. One that printed nothing has none.
  Index calls_left_out = 0;   ///< That printed too.

  [[nodiscard]] bool empty() const { return parts.empty(); }
  void clear() { *this = {}; }

  /// Of all the calls, without their labels.
  [[nodiscard]] std::string text() const {
    std::string all;
    for (const Part& part : parts) all += part.text;
    return all;
  }

  static Printed whole(std::string text) {
    if (text.empty()) return {};
    return {{{"", std::move(text)}}};
  }

  bool operator==(const Printed&) const = default;
};

}  // namespace speedlab
