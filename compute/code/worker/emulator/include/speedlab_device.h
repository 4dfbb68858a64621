// What the threads of a kernel know and do together: barriers, atomics, shuffles and votes.
#pragma once

#include "speedlab_calls.h"

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses): the names are CUDA's.
// As constants, they are read without a call of the emulator.
extern "C" const uint3 threadIdx, blockIdx;
extern "C" const dim3 blockDim, gridDim;
constexpr int warpSize = 32;

inline void __syncthreads() { speedlab_cuda::block_barrier(false); }
inline int __syncthreads_count(int vote) { return speedlab_cuda::block_barrier(vote != 0); }
inline int __syncthreads_or(int vote) { return __syncthreads_count(vote) > 0 ? 1 : 0; }
inline int __syncthreads_and(int vote) {
  return speedlab_cuda::block_barrier(vote == 0) > 0 ? 0 : 1;
}
inline void __threadfence() { speedlab_cuda::fence(); }
inline void __threadfence_block() { speedlab_cuda::fence(); }
inline void __threadfence_system() { speedlab_cuda::fence(); }
inline void __nanosleep(unsigned) {}
inline void __trap() { __builtin_trap(); }

template <class T>
T __ldg(const T* address) {
  return *address;
}

#define SPEEDLAB_ATOMIC(name, T, kind, next)                                   \
  inline T name(T* cell, T value) {                                            \
    speedlab_cuda::begin_atomic(cell, sizeof(T), speedlab_cuda::Atomic::kind); \
    const T old = *cell;                                                       \
    *cell = next;                                                              \
    speedlab_cuda::end_atomic();                                               \
    return old;                                                                \
  }

#define SPEEDLAB_ORDER_ATOMICS(T)                                       \
  SPEEDLAB_ATOMIC(atomicMin, T, conditional, value < old ? value : old) \
  SPEEDLAB_ATOMIC(atomicMax, T, conditional, value > old ? value : old)

#define SPEEDLAB_INTEGER_ATOMICS(T)                                                   \
  SPEEDLAB_ORDER_ATOMICS(T)                                                           \
  SPEEDLAB_ATOMIC(atomicAdd, T, update, old + value)                                  \
  SPEEDLAB_ATOMIC(atomicExch, T, store, value)                                        \
  SPEEDLAB_ATOMIC(atomicAnd, T, conditional, old& value)                              \
  SPEEDLAB_ATOMIC(atomicOr, T, conditional, old | value)                              \
  SPEEDLAB_ATOMIC(atomicXor, T, update, old ^ value)                                  \
  inline T atomicCAS(T* cell, T expected, T value) {                                  \
    speedlab_cuda::begin_atomic(cell, sizeof(T), speedlab_cuda::Atomic::conditional); \
    const T old = *cell;                                                              \
    if (old == expected) *cell = value;                                               \
    speedlab_cuda::end_atomic();                                                      \
    return old;                                                                       \
  }

// Only the types that nvcc takes, so that an atomicAdd on a long long fails here too.
SPEEDLAB_INTEGER_ATOMICS(int)
SPEEDLAB_INTEGER_ATOMICS(unsigned)
SPEEDLAB_INTEGER_ATOMICS(unsigned long long)
SPEEDLAB_ORDER_ATOMICS(long long)
SPEEDLAB_ATOMIC(atomicAdd, float, update, old + value)
SPEEDLAB_ATOMIC(atomicAdd, double, update, old + value)
SPEEDLAB_ATOMIC(atomicExch, float, store, value)
SPEEDLAB_ATOMIC(atomicSub, int, update, old - value)
SPEEDLAB_ATOMIC(atomicSub, unsigned, update, old - value)
SPEEDLAB_ATOMIC(atomicInc, unsigned, update, old >= value ? 0 : old + 1)
SPEEDLAB_ATOMIC(atomicDec, unsigned, update, old == 0 || old > value ? value : old - 1)
template <class T>
void atomicAdd(long long*, T) {
  static_assert(sizeof(T) == 0,
                "CUDA has no atomicAdd for long long. Cast the pointer to unsigned long long*");
}
#undef SPEEDLAB_INTEGER_ATOMICS
#undef SPEEDLAB_ORDER_ATOMICS
#undef SPEEDLAB_ATOMIC
#define atomicAdd_block atomicAdd
#define atomicAdd_system atomicAdd

namespace speedlab_cuda {

/// Promoted as a call of one of CUDA's overloads would promote it.
template <class T>
auto shuffle(unsigned mask, T value, int source) {
  union {
    unsigned long long bits;
    decltype(+value) number;
  } both{};
  both.number = value;
  both.bits = in_warp(Collective::shuffle, mask, both.bits, source);
  return both.number;
}

template <class T, class Combine>
T reduce(unsigned mask, T value, Combine combine) {
  const auto present = static_cast<unsigned>(in_warp(Collective::ballot, mask, 1, 0));
  T result = shuffle(present, value, __builtin_ctz(present));
  for (unsigned rest = present & (present - 1); rest != 0; rest &= rest - 1)
    result = combine(result, shuffle(present, value, __builtin_ctz(rest)));
  return result;
}

}  // namespace speedlab_cuda

inline void __syncwarp(unsigned mask = ~0U) {
  speedlab_cuda::in_warp(speedlab_cuda::Collective::sync, mask, 0, 0);
}
inline unsigned __activemask() {
  return static_cast<unsigned>(speedlab_cuda::in_warp(speedlab_cuda::Collective::active, 0, 0, 0));
}
inline unsigned __ballot_sync(unsigned mask, int vote) {
  return static_cast<unsigned>(
      speedlab_cuda::in_warp(speedlab_cuda::Collective::ballot, mask, vote != 0 ? 1 : 0, 0));
}
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0 ? 1 : 0; }
inline int __all_sync(unsigned mask, int vote) { return 1 - __any_sync(mask, vote == 0 ? 1 : 0); }
inline unsigned __match_any_sync(unsigned mask, unsigned long long value) {
  return static_cast<unsigned>(
      speedlab_cuda::in_warp(speedlab_cuda::Collective::match, mask, value, 0));
}

template <class T>
auto __shfl_sync(unsigned mask, T value, int source, int width = warpSize) {
  const int first = speedlab_cuda::lane() & -width;
  return speedlab_cuda::shuffle(mask, value, first + (source & (width - 1)));
}
template <class T>
auto __shfl_up_sync(unsigned mask, T value, unsigned distance, int width = warpSize) {
  const int own = speedlab_cuda::lane();
  const int source = own - static_cast<int>(distance % warpSize);
  return speedlab_cuda::shuffle(mask, value, source < (own & -width) ? own : source);
}
template <class T>
auto __shfl_down_sync(unsigned mask, T value, unsigned distance, int width = warpSize) {
  const int own = speedlab_cuda::lane();
  const int source = own + static_cast<int>(distance % warpSize);
  return speedlab_cuda::shuffle(mask, value, source >= (own & -width) + width ? own : source);
}
template <class T>
auto __shfl_xor_sync(unsigned mask, T value, int flips, int width = warpSize) {
  const int own = speedlab_cuda::lane();
  const int source = own ^ (flips & (warpSize - 1));
  return speedlab_cuda::shuffle(mask, value, source >= (own & -width) + width ? own : source);
}

template <class T>
T __reduce_add_sync(unsigned mask, T value) {
  return speedlab_cuda::reduce(mask, value, [](T one, T other) { return one + other; });
}
template <class T>
T __reduce_min_sync(unsigned mask, T value) {
  return speedlab_cuda::reduce(mask, value,
                               [](T one, T other) { return one < other ? one : other; });
}
template <class T>
T __reduce_max_sync(unsigned mask, T value) {
  return speedlab_cuda::reduce(mask, value,
                               [](T one, T other) { return one > other ? one : other; });
}
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
