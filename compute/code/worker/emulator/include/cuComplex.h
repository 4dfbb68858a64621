// CUDA's complex numbers, which are vectors of two with the real part first.
#pragma once

#define CU_COMPLEX_H_

using cuFloatComplex = float2;
using cuDoubleComplex = double2;
using cuComplex = cuFloatComplex;

#define SPEEDLAB_COMPLEX(Complex, Real, f)                                        \
  SPEEDLAB_ON_BOTH_SIDES Complex make_##Complex(Real real, Real imaginary) {      \
    return {real, imaginary};                                                     \
  }                                                                               \
  SPEEDLAB_ON_BOTH_SIDES Real cuCreal##f(Complex a) { return a.x; }               \
  SPEEDLAB_ON_BOTH_SIDES Real cuCimag##f(Complex a) { return a.y; }               \
  SPEEDLAB_ON_BOTH_SIDES Real cuCabs##f(Complex a) { return hypot##f(a.x, a.y); } \
  SPEEDLAB_ON_BOTH_SIDES Complex cuConj##f(Complex a) { return {a.x, -a.y}; }     \
  SPEEDLAB_ON_BOTH_SIDES Complex cuCadd##f(Complex a, Complex b) {                \
    return {a.x + b.x, a.y + b.y};                                                \
  }                                                                               \
  SPEEDLAB_ON_BOTH_SIDES Complex cuCsub##f(Complex a, Complex b) {                \
    return {a.x - b.x, a.y - b.y};                                                \
  }                                                                               \
  SPEEDLAB_ON_BOTH_SIDES Complex cuCmul##f(Complex a, Complex b) {                \
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                        \
  }                                                                               \
  SPEEDLAB_ON_BOTH_SIDES Complex cuCfma##f(Complex a, Complex b, Complex c) {     \
    return cuCadd##f(cuCmul##f(a, b), c);                                         \
  }                                                                               \
  SPEEDLAB_ON_BOTH_SIDES Complex cuCdiv##f(Complex a, Complex b) {                \
    /* Smith's method: nothing is squared, so large parts do not overflow. */     \
    if (fabs##f(b.x) < fabs##f(b.y)) {                                            \
      a = {a.y, -a.x};                                                            \
      b = {b.y, -b.x};                                                            \
    }                                                                             \
    const Real slope = b.y / b.x;                                                 \
    const Real divisor = b.x + b.y * slope;                                       \
    return {(a.x + a.y * slope) / divisor, (a.y - a.x * slope) / divisor};        \
  }
SPEEDLAB_COMPLEX(cuFloatComplex, float, f)
SPEEDLAB_COMPLEX(cuDoubleComplex, double, )
#undef SPEEDLAB_COMPLEX

SPEEDLAB_ON_BOTH_SIDES cuComplex make_cuComplex(float real, float imaginary) {
  return {real, imaginary};
}
SPEEDLAB_ON_BOTH_SIDES cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
  return {a.x, a.y};
}
SPEEDLAB_ON_BOTH_SIDES cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y)};
}
