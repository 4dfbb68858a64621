// The special functions that CUDA adds to C's: the error function's kin, and two Bessel functions.
#pragma once

#include "everyday.h"

namespace speedlab_cuda {

/// Enough for a double's last digit, from the first guesses below.
constexpr int newton_steps = 7;

/// exp(x * x) * erfc(x), which stays in range where its factors do not.
SPEEDLAB_ON_BOTH_SIDES double scaled_erfc(double x) {
  if (x < -27) return HUGE_VAL;
  if (x < 25) {
    const double square = x * x;
    return exp(square) * (1 + fma(x, x, -square)) * erfc(x);
  }
  double series = 1;  // The asymptotic series, summed from its smallest term.
  for (int odd = 15; odd > 0; odd -= 2) series = 1 - series * odd / (2 * x * x);
  return series * M_2_SQRTPI / 2 / x;
}

/// Solves erf(x) = y by Newton's method, for y from -0.5 to 0.5.
SPEEDLAB_ON_BOTH_SIDES double invert_erf_middle(double y) {
  double x = y;
  for (int step = 0; step < newton_steps; ++step) x -= (erf(x) - y) * exp(x * x) / M_2_SQRTPI;
  return x;
}

/// Solves erfc(x) = y for y up to 0.5. It compares logarithms, since y may be tiny.
SPEEDLAB_ON_BOTH_SIDES double invert_erfc_tail(double y) {
  if (y == 0) return HUGE_VAL;
  const double target = log(y);
  double x = sqrt(-target);
  for (int step = 0; step < newton_steps; ++step) {
    const double scaled = scaled_erfc(x);
    x += (log(scaled) - x * x - target) * scaled / M_2_SQRTPI;
  }
  return x;
}

/// Sums the power series of the modified Bessel function of order 0 or 1.
SPEEDLAB_ON_BOTH_SIDES double modified_bessel(int order, double x) {
  double term = order == 0 ? 1 : x / 2;
  double sum = term;
  for (int index = 1; fabs(term) > fabs(sum) * 1e-17; ++index) {
    term *= x * x / 4 / index / (index + order);
    sum += term;
  }
  return sum;
}

}  // namespace speedlab_cuda

SPEEDLAB_ON_BOTH_SIDES double erfcx(double x) { return speedlab_cuda::scaled_erfc(x); }
SPEEDLAB_ON_BOTH_SIDES double erfinv(double y) {
  if (fabs(y) <= 0.5) return speedlab_cuda::invert_erf_middle(y);
  return copysign(speedlab_cuda::invert_erfc_tail(1 - fabs(y)), y);
}
SPEEDLAB_ON_BOTH_SIDES double erfcinv(double y) {
  return y < 0.5 ? speedlab_cuda::invert_erfc_tail(y) : erfinv(1 - y);
}
SPEEDLAB_ON_BOTH_SIDES double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }
SPEEDLAB_ON_BOTH_SIDES double normcdfinv(double y) {
  return y == 0.5 ? 0 : -M_SQRT2 * erfcinv(2 * y);
}
SPEEDLAB_ON_BOTH_SIDES double cyl_bessel_i0(double x) {
  return speedlab_cuda::modified_bessel(0, x);
}
SPEEDLAB_ON_BOTH_SIDES double cyl_bessel_i1(double x) {
  return speedlab_cuda::modified_bessel(1, x);
}
SPEEDLAB_FOR_FLOAT(erfcx)
SPEEDLAB_FOR_FLOAT(erfinv)
SPEEDLAB_FOR_FLOAT(erfcinv)
SPEEDLAB_FOR_FLOAT(normcdf)
SPEEDLAB_FOR_FLOAT(normcdfinv)
SPEEDLAB_FOR_FLOAT(cyl_bessel_i0)
SPEEDLAB_FOR_FLOAT(cyl_bessel_i1)
