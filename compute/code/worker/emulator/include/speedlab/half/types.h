// A 16-bit real type, a pair of them, and their conversions. It has no guard, since cuda_fp16.h and
// cuda_bf16.h each include it, with the macros that name their types.

struct alignas(2) SPEEDLAB_NARROW_RAW {
  unsigned short x;
};
struct alignas(4) SPEEDLAB_PAIR_RAW {
  unsigned short x, y;
};

#define SPEEDLAB_CONVERTS(Integer)                                \
  __host__ __device__ SPEEDLAB_NARROW(Integer number)             \
      : SPEEDLAB_NARROW(speedlab_cuda::ready_to_round(number)) {} \
  __host__ __device__ operator Integer() const {                  \
    return speedlab_cuda::saturated_integer<Integer>(*this);      \
  }

struct alignas(2) SPEEDLAB_NARROW {
  SPEEDLAB_NARROW() = default;
  constexpr SPEEDLAB_NARROW(const SPEEDLAB_NARROW_RAW& raw) : __x(raw.x) {}
  __host__ __device__ SPEEDLAB_NARROW(double number, cudaRoundMode mode)
      : __x(Format::encode(number, mode)) {}
  __host__ __device__ SPEEDLAB_NARROW(double number) : SPEEDLAB_NARROW(number, cudaRoundNearest) {}
  __host__ __device__ SPEEDLAB_NARROW(float number) : SPEEDLAB_NARROW(number, cudaRoundNearest) {}
  __host__ __device__ explicit SPEEDLAB_NARROW(SPEEDLAB_OTHER_NARROW number);

  // With no conversion to double, a double is made by way of float, and is not ambiguous.
  __host__ __device__ operator float() const { return Format::decode(__x); }
  constexpr operator bool() const { return (__x & ~Format::sign) != 0; }
  SPEEDLAB_CONVERTS(char)
  SPEEDLAB_CONVERTS(signed char)
  SPEEDLAB_CONVERTS(unsigned char)
  SPEEDLAB_CONVERTS(short)
  SPEEDLAB_CONVERTS(unsigned short)
  SPEEDLAB_CONVERTS(int)
  SPEEDLAB_CONVERTS(unsigned)
  SPEEDLAB_CONVERTS(long)
  SPEEDLAB_CONVERTS(unsigned long)
  SPEEDLAB_CONVERTS(long long)
  SPEEDLAB_CONVERTS(unsigned long long)

  // The raw type is the only way in and out of a volatile one.
  __host__ __device__ operator SPEEDLAB_NARROW_RAW() const { return {__x}; }
  __host__ __device__ operator SPEEDLAB_NARROW_RAW() const volatile { return {__x}; }
  __host__ __device__ SPEEDLAB_NARROW& operator=(const SPEEDLAB_NARROW_RAW& raw) {
    __x = raw.x;
    return *this;
  }
  __host__ __device__ volatile SPEEDLAB_NARROW& operator=(const SPEEDLAB_NARROW_RAW& raw) volatile {
    __x = raw.x;
    return *this;
  }

 protected:
  using Format = speedlab_cuda::NarrowFormat<SPEEDLAB_FRACTION_BITS>;
  unsigned short __x;
};
#undef SPEEDLAB_CONVERTS

struct alignas(4) SPEEDLAB_PAIR {
  SPEEDLAB_NARROW x, y;

  SPEEDLAB_PAIR() = default;
  constexpr SPEEDLAB_PAIR(const SPEEDLAB_NARROW& low, const SPEEDLAB_NARROW& high)
      : x(low), y(high) {}
  constexpr SPEEDLAB_PAIR(SPEEDLAB_PAIR_RAW raw)
      : x(SPEEDLAB_NARROW_RAW{raw.x}), y(SPEEDLAB_NARROW_RAW{raw.y}) {}
  __host__ __device__ operator SPEEDLAB_PAIR_RAW() const {
    return __builtin_bit_cast(SPEEDLAB_PAIR_RAW, *this);
  }
};

// SPEEDLAB_NAME puts "half" or "bfloat16" between its two arguments.
#define SPEEDLAB_ROUNDED(ending, mode, whole)                                            \
  SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_NARROW SPEEDLAB_NAME(__float2, ending)(float number) { \
    return {number, mode};                                                               \
  }                                                                                      \
  SPEEDLAB_INTEGER(short, short, ending, mode, whole)                                    \
  SPEEDLAB_INTEGER(ushort, unsigned short, ending, mode, whole)                          \
  SPEEDLAB_INTEGER(int, int, ending, mode, whole)                                        \
  SPEEDLAB_INTEGER(uint, unsigned, ending, mode, whole)                                  \
  SPEEDLAB_INTEGER(ll, long long, ending, mode, whole)                                   \
  SPEEDLAB_INTEGER(ull, unsigned long long, ending, mode, whole)
#define SPEEDLAB_INTEGER(name, Integer, ending, mode, whole)                                  \
  SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_NARROW SPEEDLAB_NAME(__##name##2, ending)(Integer number) { \
    return {speedlab_cuda::ready_to_round(number), mode};                                     \
  }                                                                                           \
  SPEEDLAB_ON_BOTH_SIDES Integer SPEEDLAB_NAME(__, 2##name##ending)(SPEEDLAB_NARROW number) { \
    return speedlab_cuda::saturated_integer<Integer>(whole(number));                          \
  }
SPEEDLAB_ROUNDED(_rn, cudaRoundNearest, rintf)
SPEEDLAB_ROUNDED(_rz, cudaRoundZero, truncf)
SPEEDLAB_ROUNDED(_ru, cudaRoundPosInf, ceilf)
SPEEDLAB_ROUNDED(_rd, cudaRoundMinInf, floorf)
#undef SPEEDLAB_INTEGER
#undef SPEEDLAB_ROUNDED

SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_NARROW SPEEDLAB_NAME(__float2, )(float a) { return a; }
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_NARROW SPEEDLAB_NAME(__double2, )(double a) { return a; }
SPEEDLAB_ON_BOTH_SIDES float SPEEDLAB_NAME(__, 2float)(SPEEDLAB_NARROW a) { return a; }
SPEEDLAB_ON_BOTH_SIDES signed char SPEEDLAB_NAME(__, 2char_rz)(SPEEDLAB_NARROW a) { return a; }
SPEEDLAB_ON_BOTH_SIDES unsigned char SPEEDLAB_NAME(__, 2uchar_rz)(SPEEDLAB_NARROW a) { return a; }
SPEEDLAB_ON_BOTH_SIDES short SPEEDLAB_NAME(__, _as_short)(SPEEDLAB_NARROW a) {
  return __builtin_bit_cast(short, a);
}
SPEEDLAB_ON_BOTH_SIDES unsigned short SPEEDLAB_NAME(__, _as_ushort)(SPEEDLAB_NARROW a) {
  return __builtin_bit_cast(unsigned short, a);
}
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_NARROW SPEEDLAB_NAME(__short_as_, )(short a) {
  return __builtin_bit_cast(SPEEDLAB_NARROW, a);
}
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_NARROW SPEEDLAB_NAME(__ushort_as_, )(unsigned short a) {
  return __builtin_bit_cast(SPEEDLAB_NARROW, a);
}

SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_PAIR SPEEDLAB_NAME(make_, 2)(SPEEDLAB_NARROW a, SPEEDLAB_NARROW b) {
  return {a, b};
}
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_PAIR SPEEDLAB_NAME(__halves2, 2)(SPEEDLAB_NARROW a,
                                                                 SPEEDLAB_NARROW b) {
  return {a, b};
}
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_PAIR SPEEDLAB_NAME(__floats2, 2_rn)(float a, float b) {
  return {a, b};
}
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_PAIR SPEEDLAB_NAME(__float2, 2_rn)(float a) { return {a, a}; }
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_PAIR SPEEDLAB_NAME(__float22, 2_rn)(float2 a) { return {a.x, a.y}; }
SPEEDLAB_ON_BOTH_SIDES float2 SPEEDLAB_NAME(__, 22float2)(SPEEDLAB_PAIR a) { return {a.x, a.y}; }
SPEEDLAB_ON_BOTH_SIDES float __low2float(SPEEDLAB_PAIR a) { return a.x; }
SPEEDLAB_ON_BOTH_SIDES float __high2float(SPEEDLAB_PAIR a) { return a.y; }
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_NARROW SPEEDLAB_NAME(__low2, )(SPEEDLAB_PAIR a) { return a.x; }
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_NARROW SPEEDLAB_NAME(__high2, )(SPEEDLAB_PAIR a) { return a.y; }
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_PAIR SPEEDLAB_NAME(__low2, 2)(SPEEDLAB_PAIR a) {
  return {a.x, a.x};
}
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_PAIR SPEEDLAB_NAME(__high2, 2)(SPEEDLAB_PAIR a) {
  return {a.y, a.y};
}
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_PAIR __lowhigh2highlow(SPEEDLAB_PAIR a) { return {a.y, a.x}; }
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_PAIR SPEEDLAB_NAME(__lows2, 2)(SPEEDLAB_PAIR a, SPEEDLAB_PAIR b) {
  return {a.x, b.x};
}
SPEEDLAB_ON_BOTH_SIDES SPEEDLAB_PAIR SPEEDLAB_NAME(__highs2, 2)(SPEEDLAB_PAIR a, SPEEDLAB_PAIR b) {
  return {a.y, b.y};
}
