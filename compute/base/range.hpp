#pragma once

#include <cstdint>

namespace speedlab {

/// Counts and positions are 64-bit throughout: problems pass 2³¹ items.
using Index = std::int64_t;

/// The half-open interval [begin, end).
struct Range {
  Index begin = 0;
  Index end = 0;

  [[nodiscard]] constexpr Index size() const { return end - begin; }
  friend bool operator==(const Range&, const Range&) = default;
};

constexpr Index divide_up(Index amount, Index unit) { return (amount + unit - 1) / unit; }
constexpr Index round_up(Index amount, Index unit) { return divide_up(amount, unit) * unit; }

}  // namespace speedlab
