// Arithmetic on a 16-bit real type and on its pairs. A result is worked out in a wider type, and
// then rounded once. Like types.h, this file is included once for each type.

// In `result`, the arguments are the floats a, b and c.
#define SPEEDLAB_OF_ONE(SIDES, single, paired, result)  \
  SIDES SPEEDLAB_NARROW single(SPEEDLAB_NARROW first) { \
    const float a = first;                              \
    return result;                                      \
  }                                                     \
  SIDES SPEEDLAB_PAIR paired(SPEEDLAB_PAIR a) { return {single(a.x), single(a.y)}; }
#define SPEEDLAB_OF_TWO(single, paired, result)                                                  \
  SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_NARROW single(SPEEDLAB_NARROW first, SPEEDLAB_NARROW second) { \
    const float a = first;                                                                       \
    const float b = second;                                                                      \
    return result;                                                                               \
  }                                                                                              \
  SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_PAIR paired(SPEEDLAB_PAIR a, SPEEDLAB_PAIR b) {                \
    return {single(a.x, b.x), single(a.y, b.y)};                                                 \
  }
#define SPEEDLAB_OF_THREE(single, paired, result)                                              \
  SPEEDLAB_INTRINSIC SPEEDLAB_NARROW single(SPEEDLAB_NARROW first, SPEEDLAB_NARROW second,     \
                                            SPEEDLAB_NARROW third) {                           \
    const float a = first;                                                                     \
    const float b = second;                                                                    \
    const float c = third;                                                                     \
    const double exact = speedlab_cuda::sum_ready_to_round(double{a} * b, c);                  \
    return result;                                                                             \
  }                                                                                            \
  SPEEDLAB_INTRINSIC SPEEDLAB_PAIR paired(SPEEDLAB_PAIR a, SPEEDLAB_PAIR b, SPEEDLAB_PAIR c) { \
    return {single(a.x, b.x, c.x), single(a.y, b.y, c.y)};                                     \
  }

#define SPEEDLAB_ARITHMETIC(name, sign)                    \
  SPEEDLAB_OF_TWO(name, name##2, double{a} sign b)         \
  SPEEDLAB_OF_TWO(name##_rn, name##2_rn, double{a} sign b) \
  SPEEDLAB_OF_TWO(name##_sat, name##2_sat, speedlab_cuda::from_0_to_1(double{a} sign b))
SPEEDLAB_ARITHMETIC(__hadd, +)
SPEEDLAB_ARITHMETIC(__hsub, -)
SPEEDLAB_ARITHMETIC(__hmul, *)
SPEEDLAB_OF_TWO(__hdiv, __h2div, double{a} / b)
SPEEDLAB_OF_TWO(__hmax, __hmax2, speedlab_cuda::larger_real(a, b))
SPEEDLAB_OF_TWO(__hmin, __hmin2, -speedlab_cuda::larger_real(-a, -b))
SPEEDLAB_OF_TWO(__hmax_nan, __hmax2_nan,
                __builtin_isunordered(a, b) ? NAN : speedlab_cuda::larger_real(a, b))
SPEEDLAB_OF_TWO(__hmin_nan, __hmin2_nan,
                __builtin_isunordered(a, b) ? NAN : -speedlab_cuda::larger_real(-a, -b))
SPEEDLAB_OF_THREE(__hfma, __hfma2, exact)
SPEEDLAB_OF_THREE(__hfma_sat, __hfma2_sat, speedlab_cuda::from_0_to_1(exact))
SPEEDLAB_OF_THREE(__hfma_relu, __hfma2_relu, exact <= 0 ? 0 : exact)
SPEEDLAB_OF_ONE(SPEEDLAB_ON_BOTH_SIDES, __habs, __habs2, fabsf(a))
SPEEDLAB_OF_ONE(SPEEDLAB_ON_BOTH_SIDES, __hneg, __hneg2, -a)
#undef SPEEDLAB_ARITHMETIC

/// Gives a * b + c, where each pair is a complex number.
SPEEDLAB_INTRINSIC SPEEDLAB_PAIR __hcmadd(SPEEDLAB_PAIR a, SPEEDLAB_PAIR b, SPEEDLAB_PAIR c) {
  return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define SPEEDLAB_FUNCTION(name, result) \
  SPEEDLAB_OF_ONE(SPEEDLAB_INTRINSIC, h##name, h2##name, result)
SPEEDLAB_FUNCTION(ceil, ceilf(a))
SPEEDLAB_FUNCTION(floor, floorf(a))
SPEEDLAB_FUNCTION(rint, rintf(a))
SPEEDLAB_FUNCTION(trunc, truncf(a))
SPEEDLAB_FUNCTION(rcp, 1 / a)
SPEEDLAB_FUNCTION(sqrt, sqrtf(a))
SPEEDLAB_FUNCTION(rsqrt, rsqrtf(a))
SPEEDLAB_FUNCTION(sin, sinf(a))
SPEEDLAB_FUNCTION(cos, cosf(a))
SPEEDLAB_FUNCTION(tanh, tanhf(a))
SPEEDLAB_FUNCTION(tanh_approx, tanhf(a))
SPEEDLAB_FUNCTION(exp, expf(a))
SPEEDLAB_FUNCTION(exp2, exp2f(a))
SPEEDLAB_FUNCTION(exp10, exp10f(a))
SPEEDLAB_FUNCTION(log, logf(a))
SPEEDLAB_FUNCTION(log2, log2f(a))
SPEEDLAB_FUNCTION(log10, log10f(a))
#undef SPEEDLAB_FUNCTION
#undef SPEEDLAB_OF_THREE
#undef SPEEDLAB_OF_TWO
#undef SPEEDLAB_OF_ONE

SPEEDLAB_ON_BOTH_SIDES int __hisinf(SPEEDLAB_NARROW a) {
  return __builtin_isinf_sign(static_cast<float>(a));
}
SPEEDLAB_ON_BOTH_SIDES bool __hisnan(SPEEDLAB_NARROW a) {
  return __builtin_isnan(static_cast<float>(a));
}
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_PAIR __hisnan2(SPEEDLAB_PAIR a) {
  return {__hisnan(a.x), __hisnan(a.y)};
}

// Pairs compare to two numbers, to a mask, or to whether both hold. A name that ends in u is true
// where either side is NaN.
#define SPEEDLAB_COMPARISON(name, holds)                                                  \
  SPEEDLAB_ON_BOTH_SIDES bool __h##name(SPEEDLAB_NARROW first, SPEEDLAB_NARROW second) {  \
    const float a = first;                                                                \
    const float b = second;                                                               \
    return holds;                                                                         \
  }                                                                                       \
  SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_PAIR __h##name##2(SPEEDLAB_PAIR a, SPEEDLAB_PAIR b) {   \
    return {__h##name(a.x, b.x), __h##name(a.y, b.y)};                                    \
  }                                                                                       \
  SPEEDLAB_ON_BOTH_SIDES unsigned __h##name##2_mask(SPEEDLAB_PAIR a, SPEEDLAB_PAIR b) {   \
    return (__h##name(a.x, b.x) ? 0xFFFFU : 0) | (__h##name(a.y, b.y) ? 0xFFFF0000U : 0); \
  }                                                                                       \
  SPEEDLAB_ON_BOTH_SIDES bool __hb##name##2(SPEEDLAB_PAIR a, SPEEDLAB_PAIR b) {           \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                    \
  }
#define SPEEDLAB_COMPARISONS(name, relation, operator_name)                                       \
  SPEEDLAB_COMPARISON(name, !__builtin_isunordered(a, b) && a relation b)                         \
  SPEEDLAB_COMPARISON(name##u, __builtin_isunordered(a, b) || a relation b)                       \
  SPEEDLAB_ON_BOTH_SIDES bool operator relation(const SPEEDLAB_NARROW& a,                         \
                                                const SPEEDLAB_NARROW& b) {                       \
    return __h##operator_name(a, b);                                                              \
  }                                                                                               \
  SPEEDLAB_ON_BOTH_SIDES bool operator relation(const SPEEDLAB_PAIR& a, const SPEEDLAB_PAIR& b) { \
    return __hb##operator_name##2(a, b);                                                          \
  }
SPEEDLAB_COMPARISONS(eq, ==, eq)
SPEEDLAB_COMPARISONS(ne, !=, neu)
SPEEDLAB_COMPARISONS(lt, <, lt)
SPEEDLAB_COMPARISONS(le, <=, le)
SPEEDLAB_COMPARISONS(gt, >, gt)
SPEEDLAB_COMPARISONS(ge, >=, ge)
#undef SPEEDLAB_COMPARISONS
#undef SPEEDLAB_COMPARISON

#define SPEEDLAB_OPERATOR(Number, sign, function)                                 \
  SPEEDLAB_ON_BOTH_SIDES Number operator sign(const Number& a, const Number& b) { \
    return function(a, b);                                                        \
  }                                                                               \
  SPEEDLAB_ON_BOTH_SIDES Number& operator sign##=(Number & a, const Number & b) { \
    return a = function(a, b);                                                    \
  }
#define SPEEDLAB_STEP(Number, sign, one)                                                    \
  SPEEDLAB_ON_BOTH_SIDES Number& operator sign##sign(Number & a) { return a sign## = one; } \
  SPEEDLAB_ON_BOTH_SIDES Number operator sign##sign(Number& a, int) {                       \
    const Number old = a;                                                                   \
    a = old sign one;                                                                       \
    return old;                                                                             \
  }
#define SPEEDLAB_OPERATORS(Number, ending, one)                                          \
  SPEEDLAB_OPERATOR(Number, +, __hadd##ending)                                           \
  SPEEDLAB_OPERATOR(Number, -, __hsub##ending)                                           \
  SPEEDLAB_OPERATOR(Number, *, __hmul##ending)                                           \
  SPEEDLAB_OPERATOR(Number, /, __h##ending##div)                                         \
  SPEEDLAB_STEP(Number, +, one)                                                          \
  SPEEDLAB_STEP(Number, -, one)                                                          \
  SPEEDLAB_ON_BOTH_SIDES Number operator+(const Number& a) { return a; }                 \
  SPEEDLAB_ON_BOTH_SIDES Number operator-(const Number& a) { return __hneg##ending(a); } \
  SPEEDLAB_SCOPED_ATOMIC(atomicAdd, device, Number, update, old + value)                 \
  SPEEDLAB_SHUFFLES(Number)
SPEEDLAB_OPERATORS(SPEEDLAB_NARROW, , SPEEDLAB_NARROW(1))
SPEEDLAB_OPERATORS(SPEEDLAB_PAIR, 2, SPEEDLAB_PAIR(1, 1))
#undef SPEEDLAB_OPERATORS
#undef SPEEDLAB_STEP
#undef SPEEDLAB_OPERATOR
