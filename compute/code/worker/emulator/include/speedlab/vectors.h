// CUDA's vector types, and dim3. The worker includes this file too, as plain C++. Clang lets both
// the host and a kernel call a constexpr function.
#pragma once

#define SPEEDLAB_FOUR(Vector, T, alignment) \
  struct alignas(alignment) Vector {        \
    T x, y, z, w;                           \
  };                                        \
  constexpr Vector make_##Vector(T x, T y, T z, T w) { return {x, y, z, w}; }

#define SPEEDLAB_VECTORS(name, T)                                       \
  struct name##1 { T x; };                                              \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                    \
  struct name##3 { T x, y, z; };                                        \
  constexpr name##1 make_##name##1(T x) { return {x}; }                 \
  constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  SPEEDLAB_FOUR(name##4, T, sizeof(T) < 8 ? 4 * sizeof(T) : 16)

#define SPEEDLAB_WIDE_VECTORS(name, T) \
  SPEEDLAB_VECTORS(name, T)            \
  SPEEDLAB_FOUR(name##4_16a, T, 16)    \
  SPEEDLAB_FOUR(name##4_32a, T, 32)

SPEEDLAB_VECTORS(char, signed char)
SPEEDLAB_VECTORS(uchar, unsigned char)
SPEEDLAB_VECTORS(short, short)
SPEEDLAB_VECTORS(ushort, unsigned short)
SPEEDLAB_VECTORS(int, int)
SPEEDLAB_VECTORS(uint, unsigned)
SPEEDLAB_VECTORS(float, float)
SPEEDLAB_WIDE_VECTORS(long, long)
SPEEDLAB_WIDE_VECTORS(ulong, unsigned long)
SPEEDLAB_WIDE_VECTORS(longlong, long long)
SPEEDLAB_WIDE_VECTORS(ulonglong, unsigned long long)
SPEEDLAB_WIDE_VECTORS(double, double)
#undef SPEEDLAB_WIDE_VECTORS
#undef SPEEDLAB_VECTORS
#undef SPEEDLAB_FOUR

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned columns = 1, unsigned rows = 1, unsigned layers = 1)
      : x(columns), y(rows), z(layers) {}
  constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};
