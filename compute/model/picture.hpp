#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compute/base/range.hpp"

namespace speedlab {

/// An input or an output as the Data view draws it, or an image of the user's.
struct Picture {
  enum class Kind { grey, heat, fractal, bars };

  static constexpr Index usual_side = 256;
  static constexpr Index largest_side = 512;
  static constexpr int wrong = 255;  ///< In a result, the pixel that stands for a wrong cell.

  Kind kind = Kind::grey;
  std::string title;
  int columns = 0;
  std::vector<std::uint8_t> pixels{};  ///< Row by row. Bars have none.
  std::vector<Index> counts{};         ///< For bars alone, like the next.
  std::vector<Index> wanted{};

  [[nodiscard]] int rows() const {
    return columns == 0 ? 0 : static_cast<int>(pixels.size()) / columns;
  }

  bool operator==(const Picture&) const = default;
};

}  // namespace speedlab
