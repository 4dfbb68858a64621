// Each step needs only three rows of the step before it. So a row that has just been read moves
// every step on by one row, all within the cache, and memory sees the plate once in 12 steps. A
// tile also works out a rim round itself, which shrinks by a cell at each step. Dividing by four is
// exact, so the steps only add, and a pass divides once at its end. Highway compiles this file once
// for each instruction set, and picks one at run time.
#include "compute/workloads/heat/wavefront.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/workloads/heat/wavefront.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace speedlab::heat::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;

using Cells = CappedTag<float, 16>;

/// The sums of the left and the right neighbours of `own`, which lies at `place`.
HWY_INLINE Vec<Cells> level_sum([[maybe_unused]] Vec<Cells> before, [[maybe_unused]] Vec<Cells> own,
                                [[maybe_unused]] Vec<Cells> after,
                                [[maybe_unused]] const float* place) {
#if HWY_TARGET <= HWY_AVX3
  // At this width every unaligned load would span two cache lines, so shift in registers.
  const auto bits = [](Vec<Cells> cells) HWY_ATTR { return _mm512_castps_si512(cells.raw); };
  const Vec<Cells> left{
      _mm512_castsi512_ps(_mm512_maskz_alignr_epi32(0xFFFF, bits(own), bits(before), 15))};
  const Vec<Cells> right{
      _mm512_castsi512_ps(_mm512_maskz_alignr_epi32(0xFFFF, bits(after), bits(own), 1))};
  return Add(left, right);
#elif HWY_TARGET == HWY_AVX2
  // Loads are the limit here too. These shifts stay within each half of a register.
  const auto left = CombineShiftRightLanes<3>(Cells(), own, ConcatLowerUpper(Cells(), own, before));
  const auto right = CombineShiftRightLanes<1>(Cells(), ConcatLowerUpper(Cells(), after, own), own);
  return Add(left, right);
#else
  return Add(LoadU(Cells(), place - 1), LoadU(Cells(), place + 1));
#endif
}

/// The new row takes the place of the one above, which nothing needs any more.
HWY_INLINE void relax_row(float* above, const float* middle, const float* below, Index count) {
  const Cells lanes;
  const auto width = static_cast<Index>(Lanes(lanes));
  auto before = Zero(lanes);
  auto own = Load(lanes, middle);
#pragma GCC unroll 4
  for (Index x = 0; x < count; x += width) {
    const auto after = Load(lanes, middle + x + width);
    const auto upright = Add(Load(lanes, above + x), Load(lanes, below + x));
    Store(Add(upright, level_sum(before, own, after, middle + x)), lanes, above + x);
    before = own;
    own = after;
  }
}

HWY_INLINE void copy_scaled(const float* from, Index count, float factor, float* to) {
  for (Index x = 0; x < count; ++x) to[x] = factor * from[x];
}

void sweep_tile(const Pass& pass, Range rows, Range columns, float* room) {
  const Index n = pass.n;
  const Index left = std::max<Index>(columns.begin - Wavefront::most_steps, 0);
  const Index count = std::min(columns.end + Wavefront::most_steps, n) - left;
  std::array<float*, Wavefront::most_steps> above{};
  std::array<float*, Wavefront::most_steps> middle{};
  const float shrinking = std::ldexp(1.0F, -2 * pass.steps);
  float* newest = room + 16;
  for (int step = 0; step < pass.steps; ++step) {
    above[step] = newest + (2 * step + 1) * Wavefront::pitch;
    middle[step] = above[step] + Wavefront::pitch;
  }

  for (Index y = std::max<Index>(rows.begin - pass.steps, 0); y < rows.end + pass.steps; ++y) {
    if (y < n) std::copy_n(pass.from + y * n + left, count, newest);
    for (int step = 0; step < pass.steps; ++step) {
      const Index row = y - step - 1;
      for (Index x = Index{32} * step; x < Index{32} * (step + 1); x += 16) {
        __builtin_prefetch(pass.from + (y + 2) * n + left + x, 0, 2);
        __builtin_prefetch(pass.to + (y - pass.steps + 1) * n + left + x, 1, 2);
      }
      if (row == 0 || row == n - 1) {
        copy_scaled(middle[step], count, 4, above[step]);
      } else if (row > rows.begin - pass.steps + step) {
        relax_row(above[step], middle[step], newest, count);
        if (left == 0) above[step][0] = 4 * middle[step][0];
        if (left + count == n) above[step][count - 1] = 4 * middle[step][count - 1];
      }
      newest = std::exchange(above[step], std::exchange(middle[step], newest));
    }
    if (const Index done = y - pass.steps; done >= rows.begin)
      copy_scaled(newest + columns.begin - left, columns.size(), shrinking,
                  pass.to + done * n + columns.begin);
  }
}

}  // namespace speedlab::heat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace speedlab::heat {

HWY_EXPORT(sweep_tile);

void Wavefront::sweep(const Pass& pass, Range tiles, Index tile_rows) const {
  const Index across = divide_up(pass.n, tile_columns);
  for (Index tile = tiles.begin; tile < tiles.end; ++tile) {
    const Index top = tile / across * tile_rows;
    const Range columns{pass.n * (tile % across) / across, pass.n * (tile % across + 1) / across};
    HWY_DYNAMIC_DISPATCH(sweep_tile)(pass, {top, std::min(top + tile_rows, pass.n)}, columns,
                                     rows_.data());
  }
}

}  // namespace speedlab::heat
#endif
