#pragma once

#include <compare>
#include <string>

namespace speedlab {

/// The threads of one CUDA block: a plain count such as 256, or a shape such as 16x16.
struct Block {
  static constexpr int most_threads = 1024;
  static constexpr int warp = 32;
  static constexpr long long most_in_a_row = 2'147'483'647;  ///< Of a grid, like the next.
  static constexpr long long most_rows = 65'535;

  int columns = 256;
  int rows = 1;
  bool shaped = false;

  [[nodiscard]] int threads() const { return columns * rows; }
  [[nodiscard]] Block flattened() const { return {threads(), 1, false}; }

  /// A shape stays as typed. A plain count becomes as square as it divides: 128 gives 16x8.
  [[nodiscard]] Block squared() const {
    if (shaped) return *this;
    int side = 1;
    for (int divisor = 2; divisor * divisor <= columns; ++divisor) {
      if (columns % divisor == 0) side = divisor;
    }
    return {columns / side, side, true};
  }

  [[nodiscard]] std::string text(const char* times = "x") const {
    return std::to_string(columns) + (shaped ? times + std::to_string(rows) : "");
  }

  std::strong_ordering operator<=>(const Block&) const = default;
};

}  // namespace speedlab
