// A core's own prefetcher fetches only a few lines of one run at a time, and stops at the end of
// each page. So this asks for memory ahead, and without AVX-512 it reads four runs side by side.
// The lanes stay 32 bits wide: a sum that wraps and the sum of the upper halves give the whole.
// Highway compiles this file once for each instruction set, and picks one at run time.
#include "compute/workloads/array_sum/vector_sum.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/workloads/array_sum/vector_sum.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace speedlab::array_sum::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;

enum class Fetch {
  into_l1,
  into_l2,       ///< Zen 4 loses an eighth by fetching into its nearest cache.
  pages_as_well  ///< Zen 5 gains a twentieth where a page's address is looked up long before.
};

template <Fetch Way>
long long sum_fetching(const int* values, Index count) {
  constexpr Index line = 16;
  constexpr Index page = 1024;
  constexpr Index runs = HWY_TARGET <= HWY_AVX3 ? 1 : 4;  // Four help Zen 3, and slow Zen 4.
  constexpr Index ahead = page / runs;
  const CappedTag<int, line> lanes;
  const Index run_values = count / (runs * line) * line;
  auto wrapped = Zero(lanes);
  auto upper = Zero(lanes);
  for (Index at = 0; at < run_values; at += line) {
    for (Index run = 0; run < runs; ++run) {
      const int* first = values + run * run_values + at;
      if (Way == Fetch::pages_as_well && at % page == 0) {
        __builtin_prefetch(first + 16 * page, 0, 2);
      }
      if constexpr (Way == Fetch::into_l2) {
        __builtin_prefetch(first + ahead / 2, 0, 2);
      } else {
        __builtin_prefetch(first + ahead);
      }
      for (std::size_t lane = 0; lane < line; lane += Lanes(lanes)) {
        const auto some = Load(lanes, first + lane);
        wrapped = Add(wrapped, some);
        upper = Add(upper, ShiftRight<16>(some));
      }
    }
  }
  long long sum = 65'536LL * GetLane(SumOfLanes(lanes, upper));
  // GCC's own sum of lanes may not wrap.
  std::array<int, line> parts{};
  StoreU(wrapped, lanes, parts.data());
  sum += static_cast<unsigned>(std::accumulate(parts.begin(), parts.end(), 0LL)) -
         static_cast<unsigned>(sum);
  for (Index rest = runs * run_values; rest < count; ++rest) sum += values[rest];
  return sum;
}

long long sum_stretch(const int* values, Index count) {
#if HWY_TARGET <= HWY_AVX3
  if (__builtin_cpu_is("amdfam19h")) return sum_fetching<Fetch::into_l2>(values, count);
  if (__builtin_cpu_is("amd")) return sum_fetching<Fetch::pages_as_well>(values, count);
#endif
  return sum_fetching<Fetch::into_l1>(values, count);
}

}  // namespace speedlab::array_sum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace speedlab::array_sum {

HWY_EXPORT(sum_stretch);

long long sum_stretches(const Summands& summands, Range stretches) {
  long long sum = 0;
  for (Index stretch = stretches.begin; stretch < stretches.end; ++stretch) {
    const Index first = stretch * stretch_values;
    sum += HWY_DYNAMIC_DISPATCH(sum_stretch)(summands.values + first,
                                             std::min(stretch_values, summands.n - first));
  }
  return sum;
}

}  // namespace speedlab::array_sum
#endif
