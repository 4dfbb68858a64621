// The everyday maths that CUDA adds to C's. The fast, rough functions are the exact ones here.
#pragma once

#include "../c_library.h"

SPEEDLAB_INTRINSIC float __sinf(float x) { return sinf(x); }
SPEEDLAB_INTRINSIC float __cosf(float x) { return cosf(x); }
SPEEDLAB_INTRINSIC float __tanf(float x) { return tanf(x); }
SPEEDLAB_INTRINSIC float __tanhf(float x) { return tanhf(x); }
SPEEDLAB_INTRINSIC float __expf(float x) { return expf(x); }
SPEEDLAB_INTRINSIC float __exp10f(float x) { return exp10f(x); }
SPEEDLAB_INTRINSIC float __logf(float x) { return logf(x); }
SPEEDLAB_INTRINSIC float __log2f(float x) { return log2f(x); }
SPEEDLAB_INTRINSIC float __log10f(float x) { return log10f(x); }
SPEEDLAB_INTRINSIC void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
/// A GPU goes by way of the logarithm, so a negative base gives NaN.
SPEEDLAB_INTRINSIC float __powf(float x, float y) { return x < 0 ? NAN : powf(x, y); }
SPEEDLAB_INTRINSIC float __fdividef(float x, float y) { return x / y; }
SPEEDLAB_INTRINSIC float fdividef(float x, float y) { return x / y; }
SPEEDLAB_INTRINSIC double fdivide(double x, double y) { return x / y; }
SPEEDLAB_INTRINSIC float __saturatef(float x) { return x > 0 ? fminf(x, 1) : 0; }

SPEEDLAB_ON_BOTH_SIDES void sincos(float x, float* sine, float* cosine) {
  sincosf(x, sine, cosine);
}
SPEEDLAB_ON_BOTH_SIDES float exp10(float x) { return exp10f(x); }
SPEEDLAB_ON_BOTH_SIDES float j0(float x) { return j0f(x); }
SPEEDLAB_ON_BOTH_SIDES float j1(float x) { return j1f(x); }
SPEEDLAB_ON_BOTH_SIDES float jn(int order, float x) { return jnf(order, x); }
SPEEDLAB_ON_BOTH_SIDES float y0(float x) { return y0f(x); }
SPEEDLAB_ON_BOTH_SIDES float y1(float x) { return y1f(x); }
SPEEDLAB_ON_BOTH_SIDES float yn(int order, float x) { return ynf(order, x); }

/// Defines both spellings of a function for float, from the one for double.
#define SPEEDLAB_FOR_FLOAT(name)                                                             \
  SPEEDLAB_ON_BOTH_SIDES float name(float x) { return static_cast<float>(name(double{x})); } \
  SPEEDLAB_ON_BOTH_SIDES float name##f(float x) { return name(x); }

SPEEDLAB_ON_BOTH_SIDES double rsqrt(double x) { return 1 / sqrt(x); }
SPEEDLAB_ON_BOTH_SIDES double rcbrt(double x) { return 1 / cbrt(x); }
SPEEDLAB_FOR_FLOAT(rsqrt)
SPEEDLAB_FOR_FLOAT(rcbrt)
SPEEDLAB_INTRINSIC float __frsqrt_rn(float x) { return rsqrtf(x); }

// The angle is folded before it is multiplied by pi, so that whole and half turns come out exact.
SPEEDLAB_ON_BOTH_SIDES double sinpi(double x) {
  const double turn = remainder(x, 2.0);
  const double folded = fabs(turn) > 0.5 ? copysign(1.0, turn) - turn : turn;
  return folded == 0 ? copysign(0.0, x) : sin(M_PI * folded);
}
SPEEDLAB_ON_BOTH_SIDES double cospi(double x) {
  return sin(M_PI * (0.5 - fabs(remainder(x, 2.0))));
}
SPEEDLAB_FOR_FLOAT(sinpi)
SPEEDLAB_FOR_FLOAT(cospi)

#define SPEEDLAB_SINE_AND_COSINE(name, Real)                           \
  SPEEDLAB_ON_BOTH_SIDES void name(Real x, Real* sine, Real* cosine) { \
    *sine = sinpi(x);                                                  \
    *cosine = cospi(x);                                                \
  }
SPEEDLAB_SINE_AND_COSINE(sincospi, double)
SPEEDLAB_SINE_AND_COSINE(sincospi, float)
SPEEDLAB_SINE_AND_COSINE(sincospif, float)
#undef SPEEDLAB_SINE_AND_COSINE

#define SPEEDLAB_LENGTHS(Real, f)                                                               \
  SPEEDLAB_INTRINSIC Real norm3d##f(Real x, Real y, Real z) {                                   \
    return hypot(hypot(double{x}, double{y}), double{z});                                       \
  }                                                                                             \
  SPEEDLAB_INTRINSIC Real norm4d##f(Real x, Real y, Real z, Real w) {                           \
    return hypot(hypot(double{x}, double{y}), hypot(double{z}, double{w}));                     \
  }                                                                                             \
  SPEEDLAB_INTRINSIC Real norm##f(int count, const Real* items) {                               \
    double length = 0;                                                                          \
    for (int index = 0; index < count; ++index) length = hypot(length, double{items[index]});   \
    return length;                                                                              \
  }                                                                                             \
  SPEEDLAB_INTRINSIC Real rhypot##f(Real x, Real y) { return 1 / hypot(double{x}, double{y}); } \
  SPEEDLAB_INTRINSIC Real rnorm3d##f(Real x, Real y, Real z) { return 1 / norm3d(x, y, z); }    \
  SPEEDLAB_INTRINSIC Real rnorm4d##f(Real x, Real y, Real z, Real w) {                          \
    return 1 / norm4d(x, y, z, w);                                                              \
  }                                                                                             \
  SPEEDLAB_INTRINSIC Real rnorm##f(int count, const Real* items) {                              \
    return 1 / norm##f(count, items);                                                           \
  }
SPEEDLAB_LENGTHS(double, )
SPEEDLAB_LENGTHS(float, f)
#undef SPEEDLAB_LENGTHS

#define SPEEDLAB_CLASSES(Real, f)                                              \
  SPEEDLAB_INTRINSIC int __isnan##f(Real x) { return __builtin_isnan(x); }     \
  SPEEDLAB_INTRINSIC int __isinf##f(Real x) { return __builtin_isinf(x); }     \
  SPEEDLAB_INTRINSIC int __finite##f(Real x) { return __builtin_isfinite(x); } \
  SPEEDLAB_INTRINSIC int __signbit##f(Real x) { return __builtin_signbit(x); }
SPEEDLAB_CLASSES(double, )
SPEEDLAB_CLASSES(float, f)
#undef SPEEDLAB_CLASSES
