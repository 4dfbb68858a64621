// The maths that CUDA adds to C's. The fast, rough functions are the exact ones here.
#pragma once

// NOLINTBEGIN(modernize-deprecated-headers): nvcc puts their names in the global namespace.
#include <math.h>
#include <stdlib.h>
// NOLINTEND(modernize-deprecated-headers)

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses): the names are CUDA's.
#define SPEEDLAB_ORDER(Result, One, Other)                                     \
  inline Result min(One one, Other other) {                                    \
    return static_cast<Result>(other) < static_cast<Result>(one) || one != one \
               ? static_cast<Result>(other)                                    \
               : static_cast<Result>(one);                                     \
  }                                                                            \
  inline Result max(One one, Other other) {                                    \
    return static_cast<Result>(other) > static_cast<Result>(one) || one != one \
               ? static_cast<Result>(other)                                    \
               : static_cast<Result>(one);                                     \
  }
#define SPEEDLAB_ORDERS(Narrow, Wide)    \
  SPEEDLAB_ORDER(Narrow, Narrow, Narrow) \
  SPEEDLAB_ORDER(Wide, Wide, Wide)       \
  SPEEDLAB_ORDER(Wide, Narrow, Wide)     \
  SPEEDLAB_ORDER(Wide, Wide, Narrow)
// NOLINTBEGIN(misc-redundant-expression): only NaN differs from itself.
SPEEDLAB_ORDERS(int, unsigned)
SPEEDLAB_ORDERS(long, unsigned long)
SPEEDLAB_ORDERS(long long, unsigned long long)
SPEEDLAB_ORDERS(float, double)
// NOLINTEND(misc-redundant-expression)
#undef SPEEDLAB_ORDERS
#undef SPEEDLAB_ORDER

namespace speedlab_cuda {

template <class To, class From>
To same_bits(From from) {
  union {
    From from;
    To to;
  } both{from};
  return both.to;
}

inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float rsqrt(float x) { return 1 / sqrtf(x); }
inline float rsqrtf(float x) { return rsqrt(x); }
inline double sinpi(double x) { return sin(M_PI * x); }
inline double cospi(double x) { return cos(M_PI * x); }
inline float sinpif(float x) { return static_cast<float>(sinpi(x)); }
inline float cospif(float x) { return static_cast<float>(cospi(x)); }

}  // namespace speedlab_cuda

// The C library declares these names too, or will.
#define rsqrt(x) speedlab_cuda::rsqrt(1.0F * (x))
#define rsqrtf speedlab_cuda::rsqrtf
#define sinpi speedlab_cuda::sinpi
#define cospi speedlab_cuda::cospi
#define sinpif speedlab_cuda::sinpif
#define cospif speedlab_cuda::cospif
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __sincosf sincosf
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define __fsqrt_rn sqrtf
#define __dsqrt_rn sqrt
#define __frsqrt_rn rsqrtf
#define __fmaf_rn fmaf
#define __fma_rn fma
#define CUDART_PI M_PI
#define CUDART_PI_F 3.141592654F
#define CUDART_INF HUGE_VAL
#define CUDART_INF_F HUGE_VALF
#define CUDART_NAN_F NAN

inline float __fadd_rn(float a, float b) { return a + b; }
inline float __fsub_rn(float a, float b) { return a - b; }
inline float __fmul_rn(float a, float b) { return a * b; }
inline float __fdiv_rn(float a, float b) { return a / b; }
inline double __dadd_rn(double a, double b) { return a + b; }
inline double __dmul_rn(double a, double b) { return a * b; }
inline float __fdividef(float a, float b) { return a / b; }
inline float fdividef(float a, float b) { return a / b; }
inline float __frcp_rn(float x) { return 1 / x; }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
inline float norm3df(float x, float y, float z) { return sqrtf(x * x + y * y + z * z); }
inline float rnorm3df(float x, float y, float z) { return 1 / norm3df(x, y, z); }
inline double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }
inline float normcdff(float x) { return static_cast<float>(normcdf(x)); }
inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline long long llmin(long long a, long long b) { return min(a, b); }
inline long long llmax(long long a, long long b) { return max(a, b); }

inline int __float2int_rn(float x) { return static_cast<int>(nearbyintf(x)); }
inline int __float2int_rz(float x) { return static_cast<int>(x); }
inline int __float2int_rd(float x) { return static_cast<int>(floorf(x)); }
inline int __float2int_ru(float x) { return static_cast<int>(ceilf(x)); }
inline float __int2float_rn(int x) { return static_cast<float>(x); }
inline int __float_as_int(float x) { return speedlab_cuda::same_bits<int>(x); }
inline unsigned __float_as_uint(float x) { return speedlab_cuda::same_bits<unsigned>(x); }
inline float __int_as_float(int x) { return speedlab_cuda::same_bits<float>(x); }
inline float __uint_as_float(unsigned x) { return speedlab_cuda::same_bits<float>(x); }
inline long long __double_as_longlong(double x) { return speedlab_cuda::same_bits<long long>(x); }
inline double __longlong_as_double(long long x) { return speedlab_cuda::same_bits<double>(x); }

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xFFFFFF) * (b & 0xFFFFFF); }
inline int __mulhi(int a, int b) { return static_cast<int>(1LL * a * b >> 32); }
inline unsigned __umulhi(unsigned a, unsigned b) {
  return static_cast<unsigned>(1ULL * a * b >> 32);
}
inline unsigned __brev(unsigned x) {
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  return __builtin_bswap32((x & 0x0F0F0F0F) << 4 | (x >> 4 & 0x0F0F0F0F));
}
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
