#pragma once

#include "compute/model/machine.hpp"
#include "compute/workloads/prefix_sum/tuned.hpp"

namespace speedlab::prefix_sum {

/// Two of these fit in a core's L2 cache.
inline constexpr Index stretch_values = 32'768;

inline Index count_stretches(const Series& series) { return divide_up(series.n, stretch_values); }

/// Writes a stretch's sums, which go on from `before`. Meanwhile it reads the stretch `ahead` into
/// the cache, and gives that one's total. A stretch that does not exist is left out.
unsigned scan_stretch(const Series& series, Index stretch, unsigned before, Index ahead,
                      const Caches& caches);

}  // namespace speedlab::prefix_sum
