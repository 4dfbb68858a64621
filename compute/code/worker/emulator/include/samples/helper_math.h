// Stands in for the header of this name in NVIDIA's samples.
// It gives arithmetic on vectors of 2, 3 and 4 floats, ints and uints, one component at a time.
#pragma once

#include <cuda_runtime.h>

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif

using uint = unsigned;
using ushort = unsigned short;

// These are macros, not templates, so that `vector * 2` converts its scalar as programs expect.
#define SPEEDLAB_MATH inline __host__ __device__
#define SPEEDLAB_EACH_2(F, ...) F(x, __VA_ARGS__), F(y, __VA_ARGS__)
#define SPEEDLAB_EACH_3(F, ...) SPEEDLAB_EACH_2(F, __VA_ARGS__), F(z, __VA_ARGS__)
#define SPEEDLAB_EACH_4(F, ...) SPEEDLAB_EACH_3(F, __VA_ARGS__), F(w, __VA_ARGS__)

// What one component of a result is, where `c` is x, y, z or w.
#define SPEEDLAB_SCALAR(c, scalar) scalar
#define SPEEDLAB_INFIX(c, op) a.c op b.c
#define SPEEDLAB_OF_ONE(c, function) function(a.c)
#define SPEEDLAB_OF_TWO(c, function) function(a.c, b.c)

#define SPEEDLAB_OPERATOR(T, n, op, assign)                                   \
  SPEEDLAB_MATH T##n operator op(T##n a, T##n b) {                            \
    return {SPEEDLAB_EACH_##n(SPEEDLAB_INFIX, op)};                           \
  }                                                                           \
  SPEEDLAB_MATH T##n operator op(T##n a, T b) { return a op make_##T##n(b); } \
  SPEEDLAB_MATH T##n operator op(T a, T##n b) { return make_##T##n(a) op b; } \
  SPEEDLAB_MATH void operator assign(T##n& a, T##n b) { a = a op b; }         \
  SPEEDLAB_MATH void operator assign(T##n& a, T b) { a = a op b; }

#define SPEEDLAB_UNARY(Result, name, Vector, n, function) \
  SPEEDLAB_MATH Result name(Vector a) { return {SPEEDLAB_EACH_##n(SPEEDLAB_OF_ONE, function)}; }

#define SPEEDLAB_BINARY(name, Vector, n)               \
  SPEEDLAB_MATH Vector name(Vector a, Vector b) {      \
    return {SPEEDLAB_EACH_##n(SPEEDLAB_OF_TWO, name)}; \
  }

#define SPEEDLAB_ARITHMETIC(T, n, smaller, larger)                                                \
  SPEEDLAB_MATH T##n make_##T##n(T a) { return {SPEEDLAB_EACH_##n(SPEEDLAB_SCALAR, a)}; }         \
  SPEEDLAB_OPERATOR(T, n, +, +=)                                                                  \
  SPEEDLAB_OPERATOR(T, n, -, -=)                                                                  \
  SPEEDLAB_OPERATOR(T, n, *, *=)                                                                  \
  SPEEDLAB_BINARY(smaller, T##n, n)                                                               \
  SPEEDLAB_BINARY(larger, T##n, n)                                                                \
  SPEEDLAB_MATH T##n clamp(T##n a, T##n low, T##n high) { return larger(low, smaller(a, high)); } \
  SPEEDLAB_MATH T##n clamp(T##n a, T low, T high) {                                               \
    return clamp(a, make_##T##n(low), make_##T##n(high));                                         \
  }

#define SPEEDLAB_ALL_SIZES(T, smaller, larger)                                        \
  SPEEDLAB_MATH T clamp(T a, T low, T high) { return larger(low, smaller(a, high)); } \
  SPEEDLAB_ARITHMETIC(T, 2, smaller, larger)                                          \
  SPEEDLAB_ARITHMETIC(T, 3, smaller, larger)                                          \
  SPEEDLAB_ARITHMETIC(T, 4, smaller, larger)                                          \
  SPEEDLAB_MATH T##2 make_##T##2(T##3 a) { return {a.x, a.y}; }                       \
  SPEEDLAB_MATH T##3 make_##T##3(T##4 a) { return {a.x, a.y, a.z}; }                  \
  SPEEDLAB_MATH T##3 make_##T##3(T##2 a, T z = 0) { return {a.x, a.y, z}; }           \
  SPEEDLAB_MATH T##4 make_##T##4(T##3 a, T w = 0) { return {a.x, a.y, a.z, w}; }      \
  SPEEDLAB_MATH T dot(T##2 a, T##2 b) { return a.x * b.x + a.y * b.y; }               \
  SPEEDLAB_MATH T dot(T##3 a, T##3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }   \
  SPEEDLAB_MATH T dot(T##4 a, T##4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

#define SPEEDLAB_INTERPOLATION(T)                                             \
  SPEEDLAB_MATH T lerp(T a, T b, float share) { return a + share * (b - a); } \
  SPEEDLAB_MATH T smoothstep(T low, T high, T a) {                            \
    const T share = clamp((a - low) / (high - low), 0.0F, 1.0F);              \
    return share * share * (3.0F - 2.0F * share);                             \
  }                                                                           \
  SPEEDLAB_MATH T fracf(T a) { return a - floorf(a); }

#define SPEEDLAB_FUNCTIONS(n)                                             \
  SPEEDLAB_UNARY(float##n, make_float##n, int##n, n, static_cast<float>)  \
  SPEEDLAB_UNARY(float##n, make_float##n, uint##n, n, static_cast<float>) \
  SPEEDLAB_UNARY(int##n, make_int##n, float##n, n, static_cast<int>)      \
  SPEEDLAB_UNARY(int##n, make_int##n, uint##n, n, static_cast<int>)       \
  SPEEDLAB_UNARY(uint##n, make_uint##n, int##n, n, static_cast<uint>)     \
  SPEEDLAB_UNARY(float##n, operator-, float##n, n, -)                     \
  SPEEDLAB_UNARY(int##n, operator-, int##n, n, -)                         \
  SPEEDLAB_UNARY(float##n, floorf, float##n, n, floorf)                   \
  SPEEDLAB_UNARY(float##n, fabs, float##n, n, fabsf)                      \
  SPEEDLAB_UNARY(int##n, abs, int##n, n, abs)                             \
  SPEEDLAB_BINARY(fmodf, float##n, n)                                     \
  SPEEDLAB_OPERATOR(float, n, /, /=)                                      \
  SPEEDLAB_INTERPOLATION(float##n)                                        \
  SPEEDLAB_MATH float length(float##n a) { return sqrtf(dot(a, a)); }     \
  SPEEDLAB_MATH float##n normalize(float##n a) { return a * (1 / length(a)); }

SPEEDLAB_ALL_SIZES(float, fminf, fmaxf)
SPEEDLAB_ALL_SIZES(int, min, max)
SPEEDLAB_ALL_SIZES(uint, min, max)
SPEEDLAB_INTERPOLATION(float)
SPEEDLAB_FUNCTIONS(2)
SPEEDLAB_FUNCTIONS(3)
SPEEDLAB_FUNCTIONS(4)

SPEEDLAB_MATH float3 cross(float3 a, float3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SPEEDLAB_MATH float3 reflect(float3 ray, float3 normal) {
  return ray - 2 * dot(ray, normal) * normal;
}
