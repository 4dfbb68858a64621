// C's maths, for kernels. Most of it is only declared, and links to the host's library. The C++
// library's overloads for float are constexpr, so Clang lets a kernel call them as they are.
#pragma once

#include "../keywords.h"

#define SPEEDLAB_LINKED(Result, name, parameters) \
  __device__ SPEEDLAB_BEFORE_OWN Result name parameters noexcept __asm__(#name);
#define SPEEDLAB_OF_ONE(name)             \
  SPEEDLAB_LINKED(double, name, (double)) \
  SPEEDLAB_LINKED(float, name##f, (float))
#define SPEEDLAB_OF_TWO(name)                     \
  SPEEDLAB_LINKED(double, name, (double, double)) \
  SPEEDLAB_LINKED(float, name##f, (float, float))

SPEEDLAB_OF_ONE(acos)
SPEEDLAB_OF_ONE(acosh)
SPEEDLAB_OF_ONE(asin)
SPEEDLAB_OF_ONE(asinh)
SPEEDLAB_OF_ONE(atan)
SPEEDLAB_OF_ONE(atanh)
SPEEDLAB_OF_ONE(cbrt)
SPEEDLAB_OF_ONE(cos)
SPEEDLAB_OF_ONE(cosh)
SPEEDLAB_OF_ONE(erf)
SPEEDLAB_OF_ONE(erfc)
SPEEDLAB_OF_ONE(exp)
SPEEDLAB_OF_ONE(exp10)
SPEEDLAB_OF_ONE(exp2)
SPEEDLAB_OF_ONE(expm1)
SPEEDLAB_OF_ONE(j0)
SPEEDLAB_OF_ONE(j1)
SPEEDLAB_OF_ONE(lgamma)
SPEEDLAB_OF_ONE(log)
SPEEDLAB_OF_ONE(log10)
SPEEDLAB_OF_ONE(log1p)
SPEEDLAB_OF_ONE(log2)
SPEEDLAB_OF_ONE(logb)
SPEEDLAB_OF_ONE(sin)
SPEEDLAB_OF_ONE(sinh)
SPEEDLAB_OF_ONE(tan)
SPEEDLAB_OF_ONE(tanh)
SPEEDLAB_OF_ONE(tgamma)
SPEEDLAB_OF_ONE(y0)
SPEEDLAB_OF_ONE(y1)
SPEEDLAB_OF_TWO(atan2)
SPEEDLAB_OF_TWO(fdim)
SPEEDLAB_OF_TWO(fmod)
SPEEDLAB_OF_TWO(hypot)
SPEEDLAB_OF_TWO(nextafter)
SPEEDLAB_OF_TWO(pow)
SPEEDLAB_OF_TWO(remainder)
SPEEDLAB_LINKED(int, ilogb, (double))
SPEEDLAB_LINKED(int, ilogbf, (float))
SPEEDLAB_LINKED(double, jn, (int, double))
SPEEDLAB_LINKED(float, jnf, (int, float))
SPEEDLAB_LINKED(double, yn, (int, double))
SPEEDLAB_LINKED(float, ynf, (int, float))
SPEEDLAB_LINKED(double, ldexp, (double, int))
SPEEDLAB_LINKED(float, ldexpf, (float, int))
SPEEDLAB_LINKED(double, scalbn, (double, int))
SPEEDLAB_LINKED(float, scalbnf, (float, int))
SPEEDLAB_LINKED(double, scalbln, (double, long))
SPEEDLAB_LINKED(float, scalblnf, (float, long))
#undef SPEEDLAB_OF_TWO
#undef SPEEDLAB_OF_ONE
#undef SPEEDLAB_LINKED

namespace speedlab_cuda {

/// The cast saturates, as every cast to an integer does in a kernel. For NaN a GPU gives 0 where
/// both types have 32 bits, and otherwise an integer with only its top bit set.
template <class Integer, class Real>
__device__ inline __attribute__((always_inline)) Integer to_integer(Real whole) {
  if (!__builtin_isnan(whole)) return static_cast<Integer>(whole);
  return sizeof(Integer) + sizeof(Real) == 8 ? 0 : Integer{1} << (8 * sizeof(Integer) - 1);
}

}  // namespace speedlab_cuda

// These take a CPU only a few instructions.
#define SPEEDLAB_QUICK_MATHS(Real, f)                                                             \
  SPEEDLAB_FROM_C Real sqrt##f(Real x) { return __builtin_sqrt##f(x); }                           \
  SPEEDLAB_FROM_C Real fabs##f(Real x) { return __builtin_fabs##f(x); }                           \
  SPEEDLAB_FROM_C Real floor##f(Real x) { return __builtin_floor##f(x); }                         \
  SPEEDLAB_FROM_C Real ceil##f(Real x) { return __builtin_ceil##f(x); }                           \
  SPEEDLAB_FROM_C Real trunc##f(Real x) { return __builtin_trunc##f(x); }                         \
  SPEEDLAB_FROM_C Real round##f(Real x) { return __builtin_round##f(x); }                         \
  SPEEDLAB_FROM_C Real rint##f(Real x) { return __builtin_rint##f(x); }                           \
  SPEEDLAB_FROM_C Real nearbyint##f(Real x) { return __builtin_rint##f(x); }                      \
  SPEEDLAB_FROM_C long lrint##f(Real x) { return speedlab_cuda::to_integer<long>(rint##f(x)); }   \
  SPEEDLAB_FROM_C long lround##f(Real x) { return speedlab_cuda::to_integer<long>(round##f(x)); } \
  SPEEDLAB_FROM_C long long llrint##f(Real x) { return lrint##f(x); }                             \
  SPEEDLAB_FROM_C long long llround##f(Real x) { return lround##f(x); }                           \
  SPEEDLAB_FROM_C Real fmin##f(Real x, Real y) { return __builtin_fmin##f(x, y); }                \
  SPEEDLAB_FROM_C Real fmax##f(Real x, Real y) { return __builtin_fmax##f(x, y); }                \
  SPEEDLAB_FROM_C Real copysign##f(Real x, Real y) { return __builtin_copysign##f(x, y); }        \
  SPEEDLAB_FROM_C Real fma##f(Real x, Real y, Real z) { return __builtin_fma##f(x, y, z); }       \
  SPEEDLAB_FROM_C Real nan##f(const char*) { return __builtin_nan##f(""); }
SPEEDLAB_QUICK_MATHS(double, )
SPEEDLAB_QUICK_MATHS(float, f)
#undef SPEEDLAB_QUICK_MATHS

// A result that goes through a pointer is stored here, where the emulator sees the store.
#define SPEEDLAB_TWO_RESULTS(Real, f)                                        \
  SPEEDLAB_FROM_C void sincos##f(Real x, Real* sine, Real* cosine) {         \
    *sine = sin##f(x);                                                       \
    *cosine = cos##f(x);                                                     \
  }                                                                          \
  SPEEDLAB_FROM_C Real modf##f(Real x, Real* whole) {                        \
    *whole = trunc##f(x);                                                    \
    return copysign##f(__builtin_isinf(x) ? 0 : x - trunc##f(x), x);         \
  }                                                                          \
  SPEEDLAB_FROM_C Real frexp##f(Real x, int* exponent) {                     \
    const int power = x != 0 && __builtin_isfinite(x) ? ilogb##f(x) + 1 : 0; \
    *exponent = power;                                                       \
    return ldexp##f(x, -power);                                              \
  }                                                                          \
  SPEEDLAB_FROM_C Real remquo##f(Real x, Real y, int* quotient) {            \
    int low_bits = 0;                                                        \
    const Real rest = __builtin_remquo##f(x, y, &low_bits);                  \
    *quotient = low_bits;                                                    \
    return rest;                                                             \
  }
SPEEDLAB_TWO_RESULTS(double, )
SPEEDLAB_TWO_RESULTS(float, f)
#undef SPEEDLAB_TWO_RESULTS

// Programs often bring their own abs, so this one gives way.
SPEEDLAB_INTRINSIC int abs(int x) { return x < 0 ? static_cast<int>(0U - x) : x; }
SPEEDLAB_FROM_C long labs(long x) { return x < 0 ? static_cast<long>(0UL - x) : x; }
SPEEDLAB_FROM_C long long llabs(long long x) { return labs(x); }

// The C++ library's versions of these few overloads are not constexpr.
SPEEDLAB_FROM_C long abs(long x) { return labs(x); }
SPEEDLAB_FROM_C long long abs(long long x) { return llabs(x); }
SPEEDLAB_FROM_C float modf(float x, float* whole) { return modff(x, whole); }
SPEEDLAB_FROM_C float frexp(float x, int* exponent) { return frexpf(x, exponent); }
SPEEDLAB_FROM_C float remquo(float x, float y, int* quotient) { return remquof(x, y, quotient); }
