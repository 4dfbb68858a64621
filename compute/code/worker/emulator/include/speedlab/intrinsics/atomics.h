// atomicAdd and its kin, for the types that nvcc takes and no others.
#pragma once

#include "../calls.h"
#include "../keywords.h"
#include "../vectors.h"

/// `next` is the cell's new value, in terms of `old` and `value`. Half precision uses this too.
#define SPEEDLAB_SCOPED_ATOMIC(name, scope, Number, kind, next)              \
  SPEEDLAB_INTRINSIC Number name(Number* cell, Number value) {               \
    speedlab_begin_atomic(cell, sizeof(Number), speedlab_cuda::Atomic::kind, \
                          speedlab_cuda::Scope::scope);                      \
    const Number old = *cell;                                                \
    *cell = next;                                                            \
    speedlab_end_atomic();                                                   \
    return old;                                                              \
  }
#define SPEEDLAB_SCOPED_SWAP(name, scope, T)                                   \
  SPEEDLAB_INTRINSIC T name(T* cell, T expected, T value) {                    \
    speedlab_begin_atomic(cell, sizeof(T), speedlab_cuda::Atomic::conditional, \
                          speedlab_cuda::Scope::scope);                        \
    const T old = *cell;                                                       \
    if (old == expected) *cell = value;                                        \
    speedlab_end_atomic();                                                     \
    return old;                                                                \
  }
#define SPEEDLAB_IN_EACH_SCOPE(DEFINE, name, ...) \
  DEFINE(name, device, __VA_ARGS__)               \
  DEFINE(name##_block, block, __VA_ARGS__)        \
  DEFINE(name##_system, device, __VA_ARGS__)
#define SPEEDLAB_ATOMIC(...) SPEEDLAB_IN_EACH_SCOPE(SPEEDLAB_SCOPED_ATOMIC, __VA_ARGS__)

#define SPEEDLAB_ORDER_AND_BIT_ATOMICS(T)                               \
  SPEEDLAB_ATOMIC(atomicMin, T, conditional, value < old ? value : old) \
  SPEEDLAB_ATOMIC(atomicMax, T, conditional, value > old ? value : old) \
  SPEEDLAB_ATOMIC(atomicAnd, T, conditional, (old & value))             \
  SPEEDLAB_ATOMIC(atomicOr, T, conditional, old | value)                \
  SPEEDLAB_ATOMIC(atomicXor, T, update, old ^ value)

// Sums are unsigned, so that they wrap round as a GPU's do.
#define SPEEDLAB_INTEGER_ATOMICS(T)                       \
  SPEEDLAB_ORDER_AND_BIT_ATOMICS(T)                       \
  SPEEDLAB_ATOMIC(atomicAdd, T, update, 0U + old + value) \
  SPEEDLAB_ATOMIC(atomicExch, T, store, value)            \
  SPEEDLAB_IN_EACH_SCOPE(SPEEDLAB_SCOPED_SWAP, atomicCAS, T)

SPEEDLAB_INTEGER_ATOMICS(int)
SPEEDLAB_INTEGER_ATOMICS(unsigned)
SPEEDLAB_INTEGER_ATOMICS(unsigned long long)
SPEEDLAB_ORDER_AND_BIT_ATOMICS(long long)
SPEEDLAB_SCOPED_SWAP(atomicCAS, device, unsigned short)
SPEEDLAB_ATOMIC(atomicAdd, float, update, old + value)
SPEEDLAB_ATOMIC(atomicAdd, double, update, old + value)
SPEEDLAB_ATOMIC(atomicAdd, float2, update, make_float2(old.x + value.x, old.y + value.y))
SPEEDLAB_ATOMIC(atomicAdd, float4, update,
                make_float4(old.x + value.x, old.y + value.y, old.z + value.z, old.w + value.w))
SPEEDLAB_ATOMIC(atomicExch, float, store, value)
SPEEDLAB_ATOMIC(atomicSub, int, update, 0U + old - value)
SPEEDLAB_ATOMIC(atomicSub, unsigned, update, old - value)
SPEEDLAB_ATOMIC(atomicInc, unsigned, update, old >= value ? 0 : old + 1)
SPEEDLAB_ATOMIC(atomicDec, unsigned, update, old == 0 || old > value ? value : old - 1)
#undef SPEEDLAB_INTEGER_ATOMICS
#undef SPEEDLAB_ORDER_AND_BIT_ATOMICS
#undef SPEEDLAB_ATOMIC
#undef SPEEDLAB_IN_EACH_SCOPE
#undef SPEEDLAB_SCOPED_SWAP

template <class T>
__device__ long long atomicAdd(long long*, T) {
  static_assert(sizeof(T) == 0,
                "CUDA has no atomicAdd for long long. Cast the pointer to unsigned long long*");
  return 0;
}
