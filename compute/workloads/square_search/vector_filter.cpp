// Two vector instructions serve up to 16 candidates: an addition gives the next row's
// square − target, and a minimum remembers whether any was zero. sheet.hpp has the idea.
// Highway compiles this file once for each instruction set, and picks one at run time.
#include "compute/workloads/square_search/vector_filter.hpp"

#include <algorithm>

#include "compute/workloads/square_search/sheet.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/workloads/square_search/vector_filter.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace speedlab::square_search::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;
using Lanes32 = CappedTag<std::uint32_t, tile_columns / 4>;
using Vector = Vec<Lanes32>;

/// Adjacent columns of the sheet, one in each lane.
struct Columns {
  HWY_INLINE Columns(Index first, std::int64_t target) {
    const Lanes32 lanes;
    const Vector i = Add(Set(lanes, static_cast<std::uint32_t>(first)), Iota(lanes, 0));
    difference = Sub(Mul(i, i), Set(lanes, static_cast<std::uint32_t>(target)));
    step = Mul(i, Set(lanes, step_per_row));
    smallest = difference;
  }

  HWY_INLINE void next_row() {
    difference = Add(difference, step);
    smallest = Min(smallest, difference);
  }

  Vector difference;  // i·i − target, modulo 2³²
  Vector step;
  Vector smallest;
};

/// Whether any candidate in the tile has a square with the target's low 32 bits.
bool passes_filter(Index corner, Index rows, std::int64_t target) {
  const Lanes32 lanes;
  const auto width = static_cast<Index>(Lanes(lanes));
  for (Index first = corner; first < corner + tile_columns; first += 4 * width) {
    Columns a(first, target);
    Columns b(first + width, target);
    Columns c(first + 2 * width, target);
    Columns d(first + 3 * width, target);
#pragma GCC unroll 4
    for (Index row = 1; row < rows; ++row) {
      a.next_row();
      b.next_row();
      c.next_row();
      d.next_row();
    }
    const Vector smallest = Min(Min(a.smallest, b.smallest), Min(c.smallest, d.smallest));
    if (!AllFalse(lanes, Eq(smallest, Zero(lanes)))) return true;
  }
  return false;
}

}  // namespace speedlab::square_search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace speedlab::square_search {

HWY_EXPORT(passes_filter);

namespace {

Index tiles_across(Index n) { return divide_up(std::min(2 * n, row_length), tile_columns); }

Count count_exactly(const Search& search, Index corner, Index rows) {
  Count count = 0;
  for (Index first = corner; first < corner + rows * row_length; first += row_length) {
    for (Index i = first; i < std::min(first + tile_columns, search.n); ++i) {
      if (i * i == search.target) ++count;
    }
  }
  return count;
}

}  // namespace

Index count_tiles(Index n) { return tiles_across(n) * divide_up(rows_of_sheet(n), tile_rows); }

Count search_tiles(const Search& search, Range tiles) {
  const Index across = tiles_across(search.n);
  Count count = 0;
  for (Index tile = tiles.begin; tile < tiles.end; ++tile) {
    const Index first_row = tile / across * tile_rows;
    const Index rows = std::min(tile_rows, rows_of_sheet(search.n) - first_row);
    const Index corner = -search.n + first_row * row_length + tile % across * tile_columns;
    if (HWY_DYNAMIC_DISPATCH(passes_filter)(corner, rows, search.target)) {
      count += count_exactly(search, corner, rows);
    }
  }
  return count;
}

}  // namespace speedlab::square_search
#endif
