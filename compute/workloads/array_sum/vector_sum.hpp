#pragma once

#include "compute/workloads/array_sum/tuned.hpp"

namespace speedlab::array_sum {

/// The most values whose upper halves, or lower ones, add up within 32 bits.
inline constexpr Index stretch_values = 65'536;

long long sum_stretches(const Summands& summands, Range stretches);

}  // namespace speedlab::array_sum
