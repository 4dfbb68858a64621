// A tile is turned into a buffer, four rows and columns at a time, and then leaves it in whole
// cache lines. So memory is read and written only in long runs, with stores that bypass the cache
// if the matrices would not fit in it. Highway compiles this file once for each instruction set,
// and picks one at run time.
#include "compute/workloads/transpose/flipped_tile.hpp"

#include <algorithm>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/workloads/transpose/flipped_tile.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace speedlab::transpose::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;

constexpr Index pitch = FlippedTile::pitch;

void turn_tile(const float* in, Index n, Index rows, Index columns, float* turned) {
  Index whole_rows = 0;
  const Index whole_columns = columns / 4 * 4;
#if HWY_TARGET != HWY_SCALAR
  const FixedTag<float, 4> four;
  for (; whole_rows + 4 <= rows; whole_rows += 4) {
    const float* first = in + whole_rows * n;
    for (Index column = 0; column < whole_columns; column += 4) {
      __builtin_prefetch(first + (4 + column / 4 % 4) * n + column, 0, 2);
      const auto a = LoadU(four, first + column);
      const auto b = LoadU(four, first + n + column);
      const auto c = LoadU(four, first + 2 * n + column);
      const auto d = LoadU(four, first + 3 * n + column);
      const auto low_ac = InterleaveLower(four, a, c);
      const auto low_bd = InterleaveLower(four, b, d);
      const auto high_ac = InterleaveUpper(four, a, c);
      const auto high_bd = InterleaveUpper(four, b, d);
      float* target = turned + column * pitch + whole_rows;
      Store(InterleaveLower(four, low_ac, low_bd), four, target);
      Store(InterleaveUpper(four, low_ac, low_bd), four, target + pitch);
      Store(InterleaveLower(four, high_ac, high_bd), four, target + 2 * pitch);
      Store(InterleaveUpper(four, high_ac, high_bd), four, target + 3 * pitch);
    }
  }
#endif
  for (Index row = 0; row < rows; ++row) {
    for (Index column = row < whole_rows ? whole_columns : 0; column < columns; ++column)
      turned[column * pitch + row] = in[row * n + column];
  }
}

HWY_INLINE void write_run(const float* from, float* to, Index count, bool past_cache) {
  constexpr Index line = 16;
  const CappedTag<float, line> lanes;
  Index at = 0;
  for (; past_cache && at < count && reinterpret_cast<std::uintptr_t>(to + at) % 64 != 0; ++at)
    to[at] = from[at];
  for (; past_cache && at + line <= count; at += line) {
    for (std::size_t lane = 0; lane < line; lane += Lanes(lanes))
      Stream(LoadU(lanes, from + at + lane), lanes, to + at + lane);
  }
  std::copy(from + at, from + count, to + at);
}

/// Each of the output's rows takes its run from where a cache line starts, so the tile has a line's
/// worth of further rows.
void move_tile(const Flip& flip, Index top, Range strip, float* turned, bool past_cache) {
  const Index n = flip.n;
  const Index left = strip.begin;
  const Index rows = std::min(FlippedTile::rows + (n % 16 == 0 ? 0 : 16), n - top);
  const Index columns = strip.size();
  turn_tile(flip.in + top * n + left, n, rows, columns, turned);
  for (Index column = 0; column < columns; ++column) {
    const Index start = (left + column) * n + top;
    const Index shift = -start & 15;
    const Index first = top == 0 ? 0 : std::min(shift, rows);
    const Index last = std::min(FlippedTile::rows + shift, rows);
    write_run(turned + column * pitch + first, flip.out + start + first, last - first, past_cache);
  }
  hwy::FlushStream();  // Other threads see streaming stores only after a fence.
}

}  // namespace speedlab::transpose::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace speedlab::transpose {

HWY_EXPORT(move_tile);

void FlippedTile::move(const Flip& flip, Range tiles, const Caches& caches) const {
  const Index down = divide_up(flip.n, rows);
  // The strips are equally wide, or the thread with the last would have almost nothing to do.
  const Index lines = divide_up(flip.n, 16);
  const Index strips = divide_up(flip.n, columns);
  const auto edge = [&](Index strip) { return std::min(lines * strip / strips * 16, flip.n); };
  for (Index tile = tiles.begin; tile < tiles.end; ++tile) {
    HWY_DYNAMIC_DISPATCH(move_tile)
    (flip, tile % down * rows, {edge(tile / down), edge(tile / down + 1)}, turned_.data(),
     8 * flip.n * flip.n > caches.last_level);
  }
}

}  // namespace speedlab::transpose
#endif
