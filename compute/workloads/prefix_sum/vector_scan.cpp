// A vector is scanned in its register, by shifts and additions, so only one addition for each
// vector waits for the one before. Stores bypass the cache if the sums would not fit in it. Highway
// compiles this file once for each instruction set, and picks one at run time.
#include "compute/workloads/prefix_sum/vector_scan.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/workloads/prefix_sum/vector_scan.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace speedlab::prefix_sum::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;
using Words = CappedTag<unsigned, 16>;

HWY_INLINE Vec<Words> scan_lanes(Vec<Words> values) {
  const Words lanes;
  const auto places = Iota(lanes, 0);
#pragma GCC unroll 4
  for (unsigned step = 1; step < MaxLanes(lanes); step *= 2) {
    const auto from = And(Sub(places, Set(lanes, step)), Set(lanes, MaxLanes(lanes) - 1));
    const auto earlier = TableLookupLanes(values, IndicesFromVec(lanes, from));
    values = Add(values, IfThenZeroElse(FirstN(lanes, step), earlier));
  }
  return values;
}

unsigned scan_and_sum(const unsigned* values, unsigned* sums, Index count, unsigned before,
                      const unsigned* ahead, Index ahead_count, bool past_cache) {
  const Words lanes;
  const auto width = static_cast<Index>(Lanes(lanes));
  const auto last_lane = IndicesFromVec(lanes, Set(lanes, MaxLanes(lanes) - 1));
  auto carried = Set(lanes, before);
  auto totals = Zero(lanes);
  Index at = 0;
  Index summed = 0;
  for (; at + width <= count; at += width) {
    if (at + width <= ahead_count) {
      __builtin_prefetch(ahead + at + 1024, 0, 2);
      totals = Add(totals, Load(lanes, ahead + at));
      summed = at + width;
    }
    const auto own = scan_lanes(Load(lanes, values + at));
    past_cache ? Stream(Add(own, carried), lanes, sums + at)
               : Store(Add(own, carried), lanes, sums + at);
    carried = Add(carried, TableLookupLanes(own, last_lane));
  }
  hwy::FlushStream();  // Other threads see streaming stores only after a fence.
  for (unsigned sum = GetLane(carried); at < count; ++at) sums[at] = sum += values[at];
  // GCC's own sum of lanes is signed, and so may not wrap.
  std::array<unsigned, MaxLanes(decltype(lanes)())> parts{};
  StoreU(totals, lanes, parts.data());
  unsigned total = std::reduce(parts.begin(), parts.end());
  for (; summed < ahead_count; ++summed) total += ahead[summed];
  return total;
}

}  // namespace speedlab::prefix_sum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace speedlab::prefix_sum {

HWY_EXPORT(scan_and_sum);

unsigned scan_stretch(const Series& series, Index stretch, unsigned before, Index ahead,
                      const Caches& caches) {
  const auto items_of = [&](Index index) {
    return Range{std::clamp<Index>(index * stretch_values, 0, series.n),
                 std::clamp<Index>((index + 1) * stretch_values, 0, series.n)};
  };
  const Range own = items_of(stretch);
  const Range next = items_of(ahead);
  return HWY_DYNAMIC_DISPATCH(scan_and_sum)(series.values + own.begin, series.sums + own.begin,
                                            own.size(), before, series.values + next.begin,
                                            next.size(), 8 * series.n > caches.last_level);
}

}  // namespace speedlab::prefix_sum
#endif
