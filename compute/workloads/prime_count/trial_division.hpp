// The prime test of the mistakes that lie elsewhere, so that their files show little but the fault.
#pragma once

#include <cstdint>

#include "compute/base/range.hpp"

#ifdef __CUDACC__
#define ON_CPU_AND_GPU __host__ __device__
#else
#define ON_CPU_AND_GPU
#endif

namespace speedlab::prime_count {

template <class Number>
ON_CPU_AND_GPU bool divides_by_nothing(Number candidate) {
  Number divisor = 2;
  while (divisor * divisor <= candidate && candidate % divisor != 0) ++divisor;
  return divisor * divisor > candidate;
}

ON_CPU_AND_GPU inline bool survives_trial_division(Index candidate) {
  if (candidate > INT32_MAX) return divides_by_nothing(candidate);
  return candidate >= 2 && divides_by_nothing(static_cast<unsigned>(candidate));
}

}  // namespace speedlab::prime_count
