// Arithmetic and conversions with a stated rounding: to the nearest (_rn), towards zero (_rz), up
// (_ru) or down (_rd).
#pragma once

#include <fenv.h>

#include "../c_library.h"

/// C's fesetround, under a name that leaves a program's own kernels unable to call it.
extern "C" __device__ int speedlab_set_rounding(int mode) __asm__("fesetround");

enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };

// The operands and the result are volatile, so that the compiler can neither move the operation
// from between the two changes of mode, nor fuse it with the caller's next one.
#define SPEEDLAB_ROUNDED(name, mode, Result, parameters, operation) \
  SPEEDLAB_INTRINSIC Result name parameters {                       \
    if (mode != FE_TONEAREST) speedlab_set_rounding(mode);          \
    const volatile Result result = operation;                       \
    if (mode != FE_TONEAREST) speedlab_set_rounding(FE_TONEAREST);  \
    return result;                                                  \
  }
#define SPEEDLAB_EACH_ROUNDING(name, ...)                 \
  SPEEDLAB_ROUNDED(name##_rn, FE_TONEAREST, __VA_ARGS__)  \
  SPEEDLAB_ROUNDED(name##_rz, FE_TOWARDZERO, __VA_ARGS__) \
  SPEEDLAB_ROUNDED(name##_ru, FE_UPWARD, __VA_ARGS__)     \
  SPEEDLAB_ROUNDED(name##_rd, FE_DOWNWARD, __VA_ARGS__)

#define SPEEDLAB_ARITHMETIC(prefix, Real, f)                                             \
  SPEEDLAB_EACH_ROUNDING(prefix##add, Real, (volatile Real x, volatile Real y), x + y)   \
  SPEEDLAB_EACH_ROUNDING(prefix##sub, Real, (volatile Real x, volatile Real y), x - y)   \
  SPEEDLAB_EACH_ROUNDING(prefix##mul, Real, (volatile Real x, volatile Real y), (x * y)) \
  SPEEDLAB_EACH_ROUNDING(prefix##div, Real, (volatile Real x, volatile Real y), x / y)   \
  SPEEDLAB_EACH_ROUNDING(prefix##rcp, Real, (volatile Real x), 1 / x)                    \
  SPEEDLAB_EACH_ROUNDING(prefix##sqrt, Real, (volatile Real x), sqrt##f(x))              \
  SPEEDLAB_EACH_ROUNDING(__fma##f, Real, (volatile Real x, Real y, Real z), fma##f(x, y, z))
SPEEDLAB_ARITHMETIC(__f, float, f)
SPEEDLAB_ARITHMETIC(__d, double, )
SPEEDLAB_EACH_ROUNDING(__fmaf_ieee, float, (volatile float x, float y, float z), fmaf(x, y, z))
#undef SPEEDLAB_ARITHMETIC

SPEEDLAB_EACH_ROUNDING(__double2float, float, (volatile double x), x)
SPEEDLAB_EACH_ROUNDING(__int2float, float, (volatile int x), x)
SPEEDLAB_EACH_ROUNDING(__uint2float, float, (volatile unsigned x), x)
SPEEDLAB_EACH_ROUNDING(__ll2float, float, (volatile long long x), x)
SPEEDLAB_EACH_ROUNDING(__ull2float, float, (volatile unsigned long long x), x)
SPEEDLAB_EACH_ROUNDING(__ll2double, double, (volatile long long x), x)
// An x86 converts this one with a subtraction, which gives -0 for 0 when it rounds down.
SPEEDLAB_EACH_ROUNDING(__ull2double, double, (volatile unsigned long long x), x == 0 ? 0.0 : x)
SPEEDLAB_INTRINSIC double __int2double_rn(int x) { return x; }
SPEEDLAB_INTRINSIC double __uint2double_rn(unsigned x) { return x; }
#undef SPEEDLAB_EACH_ROUNDING
#undef SPEEDLAB_ROUNDED

#define SPEEDLAB_TO_INTEGER(name, Integer, Real, whole) \
  SPEEDLAB_INTRINSIC Integer name(Real x) { return speedlab_cuda::to_integer<Integer>(whole(x)); }
#define SPEEDLAB_TO_INTEGERS(name, Integer, Real, f)      \
  SPEEDLAB_TO_INTEGER(name##_rn, Integer, Real, rint##f)  \
  SPEEDLAB_TO_INTEGER(name##_rz, Integer, Real, trunc##f) \
  SPEEDLAB_TO_INTEGER(name##_ru, Integer, Real, ceil##f)  \
  SPEEDLAB_TO_INTEGER(name##_rd, Integer, Real, floor##f)
SPEEDLAB_TO_INTEGERS(__float2int, int, float, f)
SPEEDLAB_TO_INTEGERS(__float2uint, unsigned, float, f)
SPEEDLAB_TO_INTEGERS(__float2ll, long long, float, f)
SPEEDLAB_TO_INTEGERS(__float2ull, unsigned long long, float, f)
SPEEDLAB_TO_INTEGERS(__double2int, int, double, )
SPEEDLAB_TO_INTEGERS(__double2uint, unsigned, double, )
SPEEDLAB_TO_INTEGERS(__double2ll, long long, double, )
SPEEDLAB_TO_INTEGERS(__double2ull, unsigned long long, double, )
#undef SPEEDLAB_TO_INTEGERS
#undef SPEEDLAB_TO_INTEGER

// These older spellings take the rounding as an argument.
#define SPEEDLAB_BY_MODE(name, ...)                   \
  (mode == cudaRoundNearest  ? name##_rn(__VA_ARGS__) \
   : mode == cudaRoundZero   ? name##_rz(__VA_ARGS__) \
   : mode == cudaRoundPosInf ? name##_ru(__VA_ARGS__) \
                             : name##_rd(__VA_ARGS__))
#define SPEEDLAB_OPERATION(name)                                                              \
  SPEEDLAB_INTRINSIC double name(double x, double y, cudaRoundMode mode = cudaRoundNearest) { \
    return SPEEDLAB_BY_MODE(__##name, x, y);                                                  \
  }
#define SPEEDLAB_CONVERSION(name, To, From, usual)                 \
  SPEEDLAB_INTRINSIC To name(From x, cudaRoundMode mode = usual) { \
    return SPEEDLAB_BY_MODE(__##name, x);                          \
  }
SPEEDLAB_OPERATION(dadd)
SPEEDLAB_OPERATION(dsub)
SPEEDLAB_OPERATION(dmul)
SPEEDLAB_CONVERSION(double2int, int, double, cudaRoundZero)
SPEEDLAB_CONVERSION(double2uint, unsigned, double, cudaRoundZero)
SPEEDLAB_CONVERSION(double2ll, long long, double, cudaRoundZero)
SPEEDLAB_CONVERSION(double2ull, unsigned long long, double, cudaRoundZero)
SPEEDLAB_CONVERSION(ll2double, double, long long, cudaRoundNearest)
SPEEDLAB_CONVERSION(ull2double, double, unsigned long long, cudaRoundNearest)
#undef SPEEDLAB_CONVERSION
#undef SPEEDLAB_OPERATION
#undef SPEEDLAB_BY_MODE
SPEEDLAB_INTRINSIC double int2double(int x, cudaRoundMode = cudaRoundNearest) { return x; }
SPEEDLAB_INTRINSIC double uint2double(unsigned x, cudaRoundMode = cudaRoundNearest) { return x; }
SPEEDLAB_INTRINSIC double float2double(float x, cudaRoundMode = cudaRoundNearest) { return x; }
