// CUDA's integer intrinsics, and the bits of a real number as an integer.
#pragma once

#include "../keywords.h"

SPEEDLAB_INTRINSIC int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
SPEEDLAB_INTRINSIC unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
SPEEDLAB_INTRINSIC float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
SPEEDLAB_INTRINSIC float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
SPEEDLAB_INTRINSIC long long __double_as_longlong(double x) {
  return __builtin_bit_cast(long long, x);
}
SPEEDLAB_INTRINSIC double __longlong_as_double(long long x) {
  return __builtin_bit_cast(double, x);
}

namespace speedlab_cuda {

SPEEDLAB_INTRINSIC unsigned long long joined_words(unsigned high, unsigned low) {
  return static_cast<unsigned long long>(high) << 32 | low;
}

}  // namespace speedlab_cuda

SPEEDLAB_INTRINSIC int __double2hiint(double x) {
  return static_cast<int>(__double_as_longlong(x) >> 32);
}
SPEEDLAB_INTRINSIC int __double2loint(double x) {
  return static_cast<int>(__double_as_longlong(x));
}
SPEEDLAB_INTRINSIC double __hiloint2double(int high, int low) {
  return __builtin_bit_cast(double, speedlab_cuda::joined_words(high, low));
}

SPEEDLAB_INTRINSIC int __popc(unsigned x) { return __builtin_popcount(x); }
SPEEDLAB_INTRINSIC int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
SPEEDLAB_INTRINSIC int __ffs(int x) { return __builtin_ffs(x); }
SPEEDLAB_INTRINSIC int __ffsll(long long x) { return __builtin_ffsll(x); }
SPEEDLAB_INTRINSIC int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
SPEEDLAB_INTRINSIC int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
SPEEDLAB_INTRINSIC unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
SPEEDLAB_INTRINSIC unsigned long long __brevll(unsigned long long x) {
  return __builtin_bitreverse64(x);
}
SPEEDLAB_ON_BOTH_SIDES unsigned short __nv_bswap16(unsigned short x) {
  return __builtin_bswap16(x);
}
SPEEDLAB_ON_BOTH_SIDES unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
SPEEDLAB_ON_BOTH_SIDES unsigned long long __nv_bswap64(unsigned long long x) {
  return __builtin_bswap64(x);
}

/// Finds the set bit number `offset`, counting from the bit `base` upwards, or down if negative.
SPEEDLAB_INTRINSIC unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return (mask >> base & 1) != 0 ? base : ~0U;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned bit = base; bit < 32; bit += step) {
    if ((mask >> bit & 1) != 0) offset -= step;
    if (offset == 0) return bit;
  }
  return ~0U;
}

/// Each hexadecimal digit of `choices` picks one of the eight bytes.
SPEEDLAB_INTRINSIC unsigned __byte_perm(unsigned low, unsigned high, unsigned choices) {
  const unsigned long long bytes = speedlab_cuda::joined_words(high, low);
  unsigned result = 0;
  for (int place = 0; place < 4; ++place)
    result |= (bytes >> 8 * (choices >> 4 * place & 7) & 0xFF) << 8 * place;
  return result;
}

SPEEDLAB_INTRINSIC unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return speedlab_cuda::joined_words(high, low) << (shift < 32 ? shift : 32) >> 32;
}
SPEEDLAB_INTRINSIC unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return speedlab_cuda::joined_words(high, low) >> (shift < 32 ? shift : 32);
}
SPEEDLAB_INTRINSIC unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_lc(low, high, shift % 32);
}
SPEEDLAB_INTRINSIC unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift % 32);
}

SPEEDLAB_INTRINSIC int __mul24(int a, int b) {
  return static_cast<int>(1LL * (a << 8 >> 8) * (b << 8 >> 8));
}
SPEEDLAB_INTRINSIC unsigned __umul24(unsigned a, unsigned b) {
  return (a & 0xFFFFFF) * (b & 0xFFFFFF);
}
SPEEDLAB_INTRINSIC int __mulhi(int a, int b) { return static_cast<int>(1LL * a * b >> 32); }
SPEEDLAB_INTRINSIC unsigned __umulhi(unsigned a, unsigned b) { return 1ULL * a * b >> 32; }
SPEEDLAB_INTRINSIC long long __mul64hi(long long a, long long b) {
  return static_cast<long long>(static_cast<__int128>(a) * b >> 64);
}
SPEEDLAB_INTRINSIC unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned __int128>(a) * b >> 64;
}

SPEEDLAB_INTRINSIC int __hadd(int a, int b) { return static_cast<int>((0LL + a + b) >> 1); }
SPEEDLAB_INTRINSIC int __rhadd(int a, int b) { return static_cast<int>((1LL + a + b) >> 1); }
SPEEDLAB_INTRINSIC unsigned __uhadd(unsigned a, unsigned b) { return (0ULL + a + b) >> 1; }
SPEEDLAB_INTRINSIC unsigned __urhadd(unsigned a, unsigned b) { return (1ULL + a + b) >> 1; }
SPEEDLAB_INTRINSIC unsigned __sad(int a, int b, unsigned sum) {
  return a > b ? sum + a - b : sum + b - a;
}
SPEEDLAB_INTRINSIC unsigned __usad(unsigned a, unsigned b, unsigned sum) {
  return a > b ? sum + a - b : sum + b - a;
}
