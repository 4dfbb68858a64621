// The two 16-bit formats of real numbers. They differ in how many bits the fraction has: 10 in half
// precision, and 7 in bfloat16. This is integer code, so it needs no support from the CPU.
#pragma once

#include "../maths/rounding.h"

namespace speedlab_cuda {

template <int fraction_bits>
struct NarrowFormat {
  static constexpr unsigned short sign = 0x8000;
  static constexpr unsigned short not_a_number = 0x7FFF;
  static constexpr unsigned short infinity = not_a_number >> fraction_bits << fraction_bits;
  static constexpr int bias = infinity >> (fraction_bits + 1);

  static __host__ __device__ float decode(unsigned short bits) {
    constexpr unsigned float_infinity = 0x7F800000;
    constexpr float change_of_bias = __builtin_bit_cast(float, (2 * 127 - bias) << 23);
    const unsigned fields = (bits & ~sign) << (23 - fraction_bits);
    const float size = (bits & infinity) == infinity
                           ? __builtin_bit_cast(float, fields | float_infinity)
                           : __builtin_bit_cast(float, fields) * change_of_bias;
    return (bits & sign) != 0 ? -size : size;
  }

  static __host__ __device__ unsigned short encode(double number, cudaRoundMode mode) {
    if (__builtin_isnan(number) != 0) return not_a_number;
    const bool negative = __builtin_signbit(number) != 0;
    if (mode == (negative ? cudaRoundPosInf : cudaRoundMinInf)) mode = cudaRoundZero;
    return (negative ? sign : 0) | encode_size(__builtin_fabs(number), mode);
  }

 private:
  /// Any `mode` but the nearest and towards zero rounds up.
  static __host__ __device__ unsigned short encode_size(double size, cudaRoundMode mode) {
    if (size == 0) return 0;
    if (__builtin_isinf(size) != 0) return infinity;
    constexpr uint64_t leading_one = 1ULL << 52;
    const auto wide = __builtin_bit_cast(uint64_t, size);
    const uint64_t digits = leading_one + wide % leading_one;
    const int exponent = static_cast<int>(wide / leading_one) - 1023 + bias;
    // A subnormal number loses more digits. Past 63, all of them are lost already.
    const int lost = 52 - fraction_bits + (exponent < 1 ? 1 - exponent : 0);
    const uint64_t unit = 1ULL << (lost < 63 ? lost : 63);
    const uint64_t rest = digits % unit;
    // The leading one, and any carry from the rounding, add to the exponent's field.
    uint64_t bits = ((exponent < 1 ? 0 : exponent - 1) << fraction_bits) + digits / unit;
    if (mode == cudaRoundZero) return bits < infinity ? bits : infinity - 1;
    if (mode == cudaRoundNearest ? rest + bits % 2 > unit / 2 : rest > 0) ++bits;
    return bits < infinity ? bits : infinity;
  }
};

/// A double that rounds to a narrow format as `number` does: digits that do not fit leave a mark
/// in the last one that does.
template <class Integer>
__host__ __device__ double ready_to_round(Integer number) {
  const bool negative = number < 0;
  uint64_t size = negative ? 0 - static_cast<uint64_t>(number) : number;
  constexpr uint64_t unit = 1 << 11;
  if (size >> 53 != 0 && size % unit != 0) size = (size - size % unit) | unit;
  return negative ? -static_cast<double>(size) : static_cast<double>(size);
}

/// A sum that rounds to a narrow format as the exact one does. If a term is too small to change it,
/// that term still decides a tie.
SPEEDLAB_INTRINSIC double sum_ready_to_round(double a, double b) {
  const double sum = a + b;
  if (a == 0 || b == 0 || (sum != a && sum != b) || __builtin_isinf(sum)) return sum;
  return nextafter(sum, copysign(HUGE_VAL, sum == a ? b : a));
}

/// Converts as a GPU does, on the host too: it saturates, and has fixed answers for NaN.
template <class Integer>
__host__ __device__ Integer saturated_integer(float number) {
  constexpr uint64_t top_bit = 1ULL << (8 * sizeof(Integer) - 1);
  constexpr auto least = static_cast<Integer>(std::is_signed<Integer>::value ? top_bit : 0);
  constexpr auto most = static_cast<Integer>(~least);
  if (__builtin_isnan(number) != 0) return static_cast<Integer>(sizeof(Integer) == 8 ? top_bit : 0);
  if (number <= static_cast<float>(least)) return least;
  return number >= static_cast<float>(most) ? most : static_cast<Integer>(number);
}

/// NaN gives 0.
constexpr double from_0_to_1(double number) {
  if (number > 1) return 1;
  return number > 0 ? number : 0;
}

/// Unlike C's fmaxf, it is sure to put 0 above -0.
SPEEDLAB_ON_BOTH_SIDES float larger_real(float a, float b) {
  if (a == b) return __builtin_signbit(a) ? b : a;
  return fmaxf(a, b);
}

}  // namespace speedlab_cuda
