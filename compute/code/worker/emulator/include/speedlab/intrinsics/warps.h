// What the lanes of a warp do together: votes, matches, shuffles and reductions.
#pragma once

#include "../calls.h"
#include "threads.h"

namespace speedlab_cuda {

template <class T>
__device__ inline __attribute__((always_inline)) unsigned long long bits_of(T value) {
  static_assert(sizeof(T) <= sizeof(unsigned long long));
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  return bits;
}

/// Gives the `value` of the lane `source`.
template <class T>
__device__ inline __attribute__((always_inline)) T shuffle(unsigned mask, T value, int source) {
  unsigned long long words[(sizeof(T) + 7) / 8] = {};
  __builtin_memcpy(words, &value, sizeof value);
  for (auto& word : words) word = speedlab_in_warp(Collective::shuffle, mask, word, source);
  __builtin_memcpy(&value, words, sizeof value);
  return value;
}

// A shuffle cuts the warp into groups of `width` lanes. A lane keeps its own value where the source
// would lie past the end of its group.
SPEEDLAB_INTRINSIC int lane_in_group(int index, int width) {
  return (lane() & -width) + (index & (width - 1));
}
SPEEDLAB_INTRINSIC int lane_below(unsigned distance, int width) {
  const int source = lane() - static_cast<int>(distance % warpSize);
  return source < (lane() & -width) ? lane() : source;
}
SPEEDLAB_INTRINSIC int lane_above(unsigned distance, int width) {
  const int source = lane() + static_cast<int>(distance % warpSize);
  return source >= (lane() & -width) + width ? lane() : source;
}
SPEEDLAB_INTRINSIC int lane_across(int flips, int width) {
  const int source = lane() ^ (flips & (warpSize - 1));
  return source >= (lane() & -width) + width ? lane() : source;
}

/// The lanes of `mask` that have not left the kernel.
SPEEDLAB_INTRINSIC unsigned lanes_present(unsigned mask) {
  return static_cast<unsigned>(speedlab_in_warp(Collective::ballot, mask, 1, 0));
}

template <class T, class Combine>
__device__ inline __attribute__((always_inline)) T reduce(unsigned mask, T value, Combine combine) {
  const unsigned present = lanes_present(mask);
  if (present == ~0U) {  // A whole warp needs only five steps.
    for (int flips = 1; flips < warpSize; flips *= 2)
      value = combine(value, shuffle(present, value, lane() ^ flips));
    return value;
  }
  T result = shuffle(present, value, __builtin_ctz(present));
  for (unsigned rest = present & (present - 1); rest != 0; rest &= rest - 1)
    result = combine(result, shuffle(present, value, __builtin_ctz(rest)));
  return result;
}

}  // namespace speedlab_cuda

SPEEDLAB_INTRINSIC void __syncwarp(unsigned mask = ~0U) {
  speedlab_in_warp(speedlab_cuda::Collective::sync, mask, 0, 0);
}
SPEEDLAB_INTRINSIC unsigned __activemask() {
  return static_cast<unsigned>(speedlab_in_warp(speedlab_cuda::Collective::active, 0, 0, 0));
}
SPEEDLAB_INTRINSIC unsigned __ballot_sync(unsigned mask, int vote) {
  return static_cast<unsigned>(
      speedlab_in_warp(speedlab_cuda::Collective::ballot, mask, vote != 0 ? 1 : 0, 0));
}
SPEEDLAB_INTRINSIC int __any_sync(unsigned mask, int vote) {
  return __ballot_sync(mask, vote) != 0 ? 1 : 0;
}
SPEEDLAB_INTRINSIC int __all_sync(unsigned mask, int vote) {
  return 1 - __any_sync(mask, vote == 0 ? 1 : 0);
}
SPEEDLAB_INTRINSIC int __uni_sync(unsigned mask, int vote) {
  const unsigned ayes = __ballot_sync(mask, vote);
  return ayes == 0 || ayes == speedlab_cuda::lanes_present(mask) ? 1 : 0;
}

/// Half precision uses this too.
#define SPEEDLAB_SHUFFLES(Number)                                                            \
  SPEEDLAB_INTRINSIC Number __shfl_sync(unsigned mask, Number value, int source,             \
                                        int width = warpSize) {                              \
    return speedlab_cuda::shuffle(mask, value, speedlab_cuda::lane_in_group(source, width)); \
  }                                                                                          \
  SPEEDLAB_INTRINSIC Number __shfl_up_sync(unsigned mask, Number value, unsigned distance,   \
                                           int width = warpSize) {                           \
    return speedlab_cuda::shuffle(mask, value, speedlab_cuda::lane_below(distance, width));  \
  }                                                                                          \
  SPEEDLAB_INTRINSIC Number __shfl_down_sync(unsigned mask, Number value, unsigned distance, \
                                             int width = warpSize) {                         \
    return speedlab_cuda::shuffle(mask, value, speedlab_cuda::lane_above(distance, width));  \
  }                                                                                          \
  SPEEDLAB_INTRINSIC Number __shfl_xor_sync(unsigned mask, Number value, int flips,          \
                                            int width = warpSize) {                          \
    return speedlab_cuda::shuffle(mask, value, speedlab_cuda::lane_across(flips, width));    \
  }

// A match compares bits, so 0.0 differs from -0.0, and a NaN matches itself.
#define SPEEDLAB_EXCHANGES(T)                                                             \
  SPEEDLAB_SHUFFLES(T)                                                                    \
  SPEEDLAB_INTRINSIC unsigned __match_any_sync(unsigned mask, T value) {                  \
    return static_cast<unsigned>(speedlab_in_warp(speedlab_cuda::Collective::match, mask, \
                                                  speedlab_cuda::bits_of(value), 0));     \
  }                                                                                       \
  SPEEDLAB_INTRINSIC unsigned __match_all_sync(unsigned mask, T value, int* all_same) {   \
    const unsigned same = __match_any_sync(mask, value);                                  \
    const bool all = same == speedlab_cuda::lanes_present(mask);                          \
    *all_same = all ? 1 : 0;                                                              \
    return all ? same : 0;                                                                \
  }
SPEEDLAB_EXCHANGES(int)
SPEEDLAB_EXCHANGES(unsigned)
SPEEDLAB_EXCHANGES(long)
SPEEDLAB_EXCHANGES(unsigned long)
SPEEDLAB_EXCHANGES(long long)
SPEEDLAB_EXCHANGES(unsigned long long)
SPEEDLAB_EXCHANGES(float)
SPEEDLAB_EXCHANGES(double)
#undef SPEEDLAB_EXCHANGES

#define SPEEDLAB_REDUCTION(name, T, combined)                                          \
  SPEEDLAB_INTRINSIC T name(unsigned mask, T value) {                                  \
    return speedlab_cuda::reduce(mask, value, [](T a, T b) -> T { return combined; }); \
  }
SPEEDLAB_REDUCTION(__reduce_add_sync, int, 0U + a + b)
SPEEDLAB_REDUCTION(__reduce_min_sync, int, a < b ? a : b)
SPEEDLAB_REDUCTION(__reduce_max_sync, int, a > b ? a : b)
SPEEDLAB_REDUCTION(__reduce_add_sync, unsigned, a + b)
SPEEDLAB_REDUCTION(__reduce_min_sync, unsigned, a < b ? a : b)
SPEEDLAB_REDUCTION(__reduce_max_sync, unsigned, a > b ? a : b)
SPEEDLAB_REDUCTION(__reduce_and_sync, unsigned, (a & b))
SPEEDLAB_REDUCTION(__reduce_or_sync, unsigned, a | b)
SPEEDLAB_REDUCTION(__reduce_xor_sync, unsigned, a ^ b)
#undef SPEEDLAB_REDUCTION
