// CUDA's DPX intrinsics, which join a minimum or a maximum with a second step. They work on a word
// (32) or on its two halves (16x2), and those that end in _relu give at least 0.
#pragma once

#include "packed.h"

namespace speedlab_cuda {

template <class Number>
constexpr Number word_min(Number a, Number b) {
  return a < b ? a : b;
}
template <class Number>
constexpr Number word_max(Number a, Number b) {
  return a > b ? a : b;
}
constexpr unsigned word_sum(unsigned a, unsigned b) { return a + b; }

}  // namespace speedlab_cuda

#define SPEEDLAB_TWO_STEPS(order, kind, Word, pick, add)                        \
  SPEEDLAB_ON_BOTH_SIDES Word __vi##order##3_##kind(Word a, Word b, Word c) {   \
    return pick(pick(a, b), c);                                                 \
  }                                                                             \
  SPEEDLAB_ON_BOTH_SIDES Word __viadd##order##_##kind(Word a, Word b, Word c) { \
    return pick(add(a, b), c);                                                  \
  }
#define SPEEDLAB_AT_LEAST_ZERO(order, kind, Word, pick, larger)                        \
  SPEEDLAB_ON_BOTH_SIDES Word __vi##order##_##kind##_relu(Word a, Word b) {            \
    return larger(pick(a, b), 0);                                                      \
  }                                                                                    \
  SPEEDLAB_ON_BOTH_SIDES Word __vi##order##3_##kind##_relu(Word a, Word b, Word c) {   \
    return larger(__vi##order##3_##kind(a, b, c), 0);                                  \
  }                                                                                    \
  SPEEDLAB_ON_BOTH_SIDES Word __viadd##order##_##kind##_relu(Word a, Word b, Word c) { \
    return larger(__viadd##order##_##kind(a, b, c), 0);                                \
  }

// These also tell whether they chose `a`, as they do in a tie.
#define SPEEDLAB_CHOICES(order, sign, Word)                                                       \
  SPEEDLAB_ON_BOTH_SIDES Word __vib##order##_##sign##32(Word a, Word b, bool* chose_a) {          \
    const Word result = speedlab_cuda::word_##order(a, b);                                        \
    *chose_a = result == a;                                                                       \
    return result;                                                                                \
  }                                                                                               \
  SPEEDLAB_ON_BOTH_SIDES unsigned __vib##order##_##sign##16x2(unsigned a, unsigned b, bool* high, \
                                                              bool* low) {                        \
    const unsigned result = __v##order##sign##2(a, b);                                            \
    *high = (result ^ a) >> 16 == 0;                                                              \
    *low = (result ^ a) << 16 == 0;                                                               \
    return result;                                                                                \
  }

#define SPEEDLAB_ORDER(order)                                                                    \
  SPEEDLAB_TWO_STEPS(order, s32, int, speedlab_cuda::word_##order<int>, speedlab_cuda::word_sum) \
  SPEEDLAB_TWO_STEPS(order, u32, unsigned, speedlab_cuda::word_##order, speedlab_cuda::word_sum) \
  SPEEDLAB_TWO_STEPS(order, s16x2, unsigned, __v##order##s2, __vadd2)                            \
  SPEEDLAB_TWO_STEPS(order, u16x2, unsigned, __v##order##u2, __vadd2)                            \
  SPEEDLAB_AT_LEAST_ZERO(order, s32, int, speedlab_cuda::word_##order, speedlab_cuda::word_max)  \
  SPEEDLAB_AT_LEAST_ZERO(order, s16x2, unsigned, __v##order##s2, __vmaxs2)                       \
  SPEEDLAB_CHOICES(order, s, int)                                                                \
  SPEEDLAB_CHOICES(order, u, unsigned)
SPEEDLAB_ORDER(min)
SPEEDLAB_ORDER(max)
#undef SPEEDLAB_ORDER
#undef SPEEDLAB_CHOICES
#undef SPEEDLAB_AT_LEAST_ZERO
#undef SPEEDLAB_TWO_STEPS
