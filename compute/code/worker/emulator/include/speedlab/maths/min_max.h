// CUDA's min and max. They have exactly nvcc's overloads, so the same mixed calls are ambiguous.
#pragma once

#include "../c_library.h"

#define SPEEDLAB_INTEGER_ORDER(smaller, larger, Result, One, Other) \
  SPEEDLAB_ON_BOTH_SIDES Result smaller(One a, Other b) {           \
    return static_cast<Result>(a) < static_cast<Result>(b) ? a : b; \
  }                                                                 \
  SPEEDLAB_ON_BOTH_SIDES Result larger(One a, Other b) {            \
    return static_cast<Result>(a) > static_cast<Result>(b) ? a : b; \
  }
#define SPEEDLAB_INTEGER_ORDERS(T)                                     \
  SPEEDLAB_INTEGER_ORDER(min, max, T, T, T)                            \
  SPEEDLAB_INTEGER_ORDER(min, max, unsigned T, unsigned T, unsigned T) \
  SPEEDLAB_INTEGER_ORDER(min, max, unsigned T, T, unsigned T)          \
  SPEEDLAB_INTEGER_ORDER(min, max, unsigned T, unsigned T, T)
SPEEDLAB_INTEGER_ORDERS(int)
SPEEDLAB_INTEGER_ORDERS(long)
SPEEDLAB_INTEGER_ORDERS(long long)
SPEEDLAB_INTEGER_ORDER(umin, umax, unsigned, unsigned, unsigned)
SPEEDLAB_INTEGER_ORDER(llmin, llmax, long long, long long, long long)
SPEEDLAB_INTEGER_ORDER(ullmin, ullmax, unsigned long long, unsigned long long, unsigned long long)
#undef SPEEDLAB_INTEGER_ORDERS
#undef SPEEDLAB_INTEGER_ORDER

// Unlike std::min and std::max, these pass over a NaN.
#define SPEEDLAB_REAL_ORDER(Result, f, One, Other)                                      \
  SPEEDLAB_ON_BOTH_SIDES Result min(One a, Other b) { return __builtin_fmin##f(a, b); } \
  SPEEDLAB_ON_BOTH_SIDES Result max(One a, Other b) { return __builtin_fmax##f(a, b); }
SPEEDLAB_REAL_ORDER(float, f, float, float)
SPEEDLAB_REAL_ORDER(double, , double, double)
SPEEDLAB_REAL_ORDER(double, , float, double)
SPEEDLAB_REAL_ORDER(double, , double, float)
#undef SPEEDLAB_REAL_ORDER
