// CUDA's vector types. A GPU moves each in one access, so a copy is one call of the emulator.
#pragma once

#include <cstddef>

extern "C" void speedlab_copy(void* to, const void* from, std::size_t bytes, std::size_t alignment);

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses): the names are CUDA's.
// NOLINTBEGIN(bugprone-unhandled-self-assignment, misc-unconventional-assign-operator)
#define SPEEDLAB_COPIES(Vector)                                                               \
  Vector() = default;                                                                         \
  Vector(const Vector& other) { speedlab_copy(this, &other, sizeof other, alignof(Vector)); } \
  Vector& operator=(const Vector& other) {                                                    \
    speedlab_copy(this, &other, sizeof other, alignof(Vector));                               \
    return *this;                                                                             \
  }

#define SPEEDLAB_VECTORS(name, T)                                                 \
  struct name##1 { T x; };                                                        \
  struct alignas(2 * sizeof(T)) name##2 {                                         \
    T x, y;                                                                       \
    constexpr name##2(T a, T b = 0) : x(a), y(b) {}                               \
    SPEEDLAB_COPIES(name##2)                                                      \
  };                                                                              \
  struct name##3 {                                                                \
    T x, y, z;                                                                    \
    constexpr name##3(T a, T b = 0, T c = 0) : x(a), y(b), z(c) {}                \
    SPEEDLAB_COPIES(name##3)                                                      \
  };                                                                              \
  struct alignas(sizeof(T) < 8 ? 4 * sizeof(T) : 16) name##4 {                    \
    T x, y, z, w;                                                                 \
    constexpr name##4(T a, T b = 0, T c = 0, T d = 0) : x(a), y(b), z(c), w(d) {} \
    SPEEDLAB_COPIES(name##4)                                                      \
  };                                                                              \
  inline name##1 make_##name##1(T x) { return {x}; }                              \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; }                      \
  inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }              \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

SPEEDLAB_VECTORS(char, signed char)
SPEEDLAB_VECTORS(uchar, unsigned char)
SPEEDLAB_VECTORS(short, short)
SPEEDLAB_VECTORS(ushort, unsigned short)
SPEEDLAB_VECTORS(int, int)
SPEEDLAB_VECTORS(uint, unsigned)
SPEEDLAB_VECTORS(long, long)
SPEEDLAB_VECTORS(ulong, unsigned long)
SPEEDLAB_VECTORS(longlong, long long)
SPEEDLAB_VECTORS(ulonglong, unsigned long long)
SPEEDLAB_VECTORS(float, float)
SPEEDLAB_VECTORS(double, double)
#undef SPEEDLAB_VECTORS
#undef SPEEDLAB_COPIES

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned columns = 1, unsigned rows = 1, unsigned layers = 1)
      : x(columns), y(rows), z(layers) {}
  constexpr dim3(const uint3& size) : x(size.x), y(size.y), z(size.z) {}
  operator uint3() const { return {x, y, z}; }
};
// NOLINTEND(bugprone-unhandled-self-assignment, misc-unconventional-assign-operator)
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
