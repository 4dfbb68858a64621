#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/base/range.hpp"

namespace speedlab {

struct WrongCell {
  Index row = 0;
  Index column = 0;
  Index expected = 0;

  friend bool operator==(const WrongCell&, const WrongCell&) = default;
};

/// A small square of a matrix, for people to read.
struct Excerpt {
  static constexpr Index most_rows = 8;

  std::string name;
  Index first_row = 0;
  Index first_column = 0;
  std::vector<std::vector<Index>> rows{};
  std::optional<WrongCell> wrong{};  ///< The matrix's first wrong cell, if it lies in here.

  friend bool operator==(const Excerpt&, const Excerpt&) = default;
};

}  // namespace speedlab
