// A step is four operations, each of which waits for the last, so four vectors of pixels go side by
// side. A point that has escaped never comes back. So they take 16 steps without a test, and take
// those again with tests only if one has escaped meanwhile. Highway compiles this file once for
// each instruction set, and picks one at run time.
#include "compute/workloads/mandelbrot/vector_orbits.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/workloads/mandelbrot/vector_orbits.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace speedlab::mandelbrot::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;
using Floats = CappedTag<float, 16>;

constexpr int abreast = 4;
constexpr int steps_per_test = 16;

/// A lane that has escaped is set to z = c = 0, where it stays.
struct Orbits {
  Vec<Floats> x[abreast];
  Vec<Floats> y[abreast];
  Vec<Floats> cx[abreast];
  Vec<Floats> cy[abreast];

  HWY_INLINE void step() {
#pragma GCC unroll 4
    for (int v = 0; v < abreast; ++v) {
      const auto rest = NegMulAdd(y[v], y[v], cx[v]);
      y[v] = MulAdd(Add(x[v], x[v]), y[v], cy[v]);
      x[v] = MulAdd(x[v], x[v], rest);
    }
  }

  /// NaN, which follows an overflow, is outside.
  [[nodiscard]] HWY_INLINE Mask<Floats> is_inside(int v) const {
    return Le(MulAdd(x[v], x[v], Mul(y[v], y[v])), Set(Floats(), 4));
  }

  [[nodiscard]] HWY_INLINE bool are_all_inside() const {
    return AllTrue(Floats(), And(And(is_inside(0), is_inside(1)), And(is_inside(2), is_inside(3))));
  }
};

/// Counts are floats, which hold them exactly. `alive` is 1 in a lane that has not escaped.
HWY_INLINE void follow_orbits(Orbits orbits, int limit, Vec<Floats>* counts) {
  const Floats lanes;
  Vec<Floats> alive[abreast];
  std::fill_n(alive, abreast, Set(lanes, 1));
  for (int count = 0; count < limit;) {
    const int tested = std::min(count == 0 ? 4 : steps_per_test, limit - count);
    for (int step = 0; step < tested; ++step, orbits.step()) {
#pragma GCC unroll 4
      for (int v = 0; v < abreast; ++v)
        counts[v] = Add(counts[v], alive[v] = IfThenElseZero(orbits.is_inside(v), alive[v]));
    }
    for (int v = 0; v < abreast; ++v) {
      alive[v] = IfThenElseZero(orbits.is_inside(v), alive[v]);
      for (Vec<Floats>* part : {orbits.x, orbits.y, orbits.cx, orbits.cy})
        part[v] = IfThenElseZero(Gt(alive[v], Zero(lanes)), part[v]);
    }
    if (AllTrue(lanes, Eq(Or(Or(alive[0], alive[1]), Or(alive[2], alive[3])), Zero(lanes)))) return;

    const int before = count += tested;
    for (; count + steps_per_test <= limit; count += steps_per_test) {
      Orbits ahead = orbits;
#pragma GCC unroll 2
      for (int step = 0; step < steps_per_test; ++step) ahead.step();
      if (!ahead.are_all_inside()) break;
      orbits = ahead;
    }
    for (int v = 0; v < abreast; ++v)
      counts[v] = MulAdd(alive[v], Set(lanes, static_cast<float>(count - before)), counts[v]);
  }
}

void draw_row(const Fractal& fractal, Index row) {
  const Floats lanes;
  const RebindToSigned<Floats> whole;
  const auto width = static_cast<Index>(Lanes(lanes));
  for (Index first = 0; first < fractal.n; first += abreast * width) {
    Orbits orbits;
    Vec<Floats> counts[abreast];
    for (int v = 0; v < abreast; ++v) {
      orbits.x[v] = orbits.y[v] = counts[v] = Zero(lanes);
      orbits.cx[v] = MulAdd(Iota(lanes, static_cast<float>(first + v * width)),
                            Set(lanes, fractal.step), Set(lanes, Fractal::left));
      orbits.cy[v] = Set(lanes, Fractal::top + static_cast<float>(row) * fractal.step);
    }
    follow_orbits(orbits, fractal.limit, counts);
    HWY_ALIGN int each[abreast * 16];
    for (int v = 0; v < abreast; ++v) Store(ConvertTo(whole, counts[v]), whole, each + v * width);
    std::copy_n(each, std::min(abreast * width, fractal.n - first),
                fractal.counts + row * fractal.n + first);
  }
}

}  // namespace speedlab::mandelbrot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace speedlab::mandelbrot {

HWY_EXPORT(draw_row);

void draw_rows(const Fractal& fractal, Range rows) {
  for (Index row = rows.begin; row < rows.end; ++row) HWY_DYNAMIC_DISPATCH(draw_row)(fractal, row);
}

}  // namespace speedlab::mandelbrot
#endif
