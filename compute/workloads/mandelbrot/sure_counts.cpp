// The check. Beside z it follows a radius, within which every float computation of z must lie. A
// step takes the radius r to 2|z|r + r², and adds the rounding of two computations: 8 ulps of |z|²
// for the products and sums, and 24 of 1 for c, with an ulp of 2⁻²⁴. A count is sure if the whole
// disc leaves the circle in one step, or never touches it. Highway compiles this file once for each
// instruction set, and picks one at run time.
#include "compute/workloads/mandelbrot/sure_counts.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/workloads/mandelbrot/sure_counts.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace speedlab::mandelbrot::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;

void follow_discs(int* counts, int* own, Index columns, float left, float step, float cy,
                  int limit) {
  const CappedTag<float, 16> lanes;
  const auto width = static_cast<Index>(Lanes(lanes));
  constexpr float ulp = 0x1p-24F;
  for (Index first = 0; first < columns; first += width) {
    const auto cx =
        Add(Set(lanes, left), Mul(Iota(lanes, static_cast<float>(first)), Set(lanes, step)));
    auto x = Zero(lanes);
    auto y = Zero(lanes);
    auto radius = Zero(lanes);
    auto open = Eq(x, x);
    auto inside = open;
    auto steps = Zero(lanes);
    auto found = Set(lanes, static_cast<float>(limit));
    for (int count = 0; count < limit && !AllFalse(lanes, inside); ++count) {
      const auto square = Add(Mul(x, x), Mul(y, y));
      const auto size = Sqrt(square);
      const auto reach = Add(radius, Set(lanes, 8 * ulp));  // The test rounds too.
      const auto ends = And(open, Gt(Add(size, reach), Set(lanes, 2)));
      const auto is_sure = Gt(Sub(size, reach), Set(lanes, 2));
      const auto now = static_cast<float>(count);
      found = IfThenElse(ends, IfThenElse(is_sure, Set(lanes, now), Set(lanes, -now - 1)), found);
      open = AndNot(ends, open);
      inside = And(inside, Le(size, Set(lanes, 2)));
      steps = IfThenElse(inside, Set(lanes, now + 1), steps);

      const auto rounding = Add(Mul(square, Set(lanes, 8 * ulp)), Set(lanes, 24 * ulp));
      radius = IfThenElseZero(open, Add(Mul(radius, Add(Add(size, size), radius)), rounding));
      const auto product = Mul(x, y);
      x = IfThenElseZero(inside, Add(Mul(Sub(x, y), Add(x, y)), cx));
      y = IfThenElseZero(inside, Add(Add(product, product), Set(lanes, cy)));
    }
    HWY_ALIGN float each[2][16];
    Store(found, lanes, each[0]);
    Store(steps, lanes, each[1]);
    for (Index lane = 0; lane < std::min(width, columns - first); ++lane) {
      counts[first + lane] = static_cast<int>(each[0][lane]);
      own[first + lane] = static_cast<int>(each[1][lane]);
    }
  }
}

}  // namespace speedlab::mandelbrot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace speedlab::mandelbrot {

HWY_EXPORT(follow_discs);

void find_sure_counts(int* counts, int* own, Index columns, float left, float step, float cy,
                      int limit) {
  HWY_DYNAMIC_DISPATCH(follow_discs)(counts, own, columns, left, step, cy, limit);
}

}  // namespace speedlab::mandelbrot
#endif
