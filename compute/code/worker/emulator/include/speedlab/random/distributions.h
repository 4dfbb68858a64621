// cuRAND's distributions for kernels. Uniform numbers are the real ones exactly, and normal ones
// to within rounding. Poisson numbers have the right distribution, but are not the real ones.
#pragma once

#include <cmath>
#include <type_traits>

#include "generators.h"

#pragma clang force_cuda_host_device begin
namespace speedlab_random {

/// A number in (0, 1) with 53 random bits.
template <class State>
double fine_uniform(State* state) {
  const std::uint64_t low = curand(state);
  const std::uint64_t high = curand(state);
  return (low ^ high << 21) * 0x1p-53 + 0x1p-54;
}
inline double fine_uniform(curandStateMRG32k3a* state) {
  constexpr double scale_to_one = 2.3283065498378288e-10;
  return next_mrg(state) * scale_to_one;
}

}  // namespace speedlab_random

template <class State>
float curand_uniform(State* state) {
  return curand(state) * 0x1p-32F + 0x1p-33F;
}
inline float curand_uniform(curandStateMRG32k3a* state) {
  return speedlab_random::fine_uniform(state);
}
template <class State>
double curand_uniform_double(State* state) {
  return speedlab_random::fine_uniform(state);
}
inline double curand_uniform_double(curandStatePhilox4_32_10* state) {
  return (curand(state) + 1.0) * 0x1p-32;
}

// The Box-Muller transform turns two uniform numbers into two normal ones.
template <class State>
float2 curand_normal2(State* state) {
  const float radius = sqrtf(-2 * logf(curand_uniform(state)));
  const float angle = curand_uniform(state) * static_cast<float>(2 * M_PI);
  return {radius * sinf(angle), radius * cosf(angle)};
}
template <class State>
double2 curand_normal2_double(State* state) {
  const double radius = sqrt(-2 * log(speedlab_random::fine_uniform(state)));
  const double angle = speedlab_random::fine_uniform(state) * (2 * M_PI);
  return {radius * sin(angle), radius * cos(angle)};
}

template <class State>
float curand_normal(State* state) {
  auto& normals = state->normals;
  normals.has_float = !normals.has_float;
  if (!normals.has_float) return normals.spare_float;
  const float2 pair = curand_normal2(state);
  normals.spare_float = pair.y;
  return pair.x;
}
template <class State>
double curand_normal_double(State* state) {
  auto& normals = state->normals;
  normals.has_double = !normals.has_double;
  if (!normals.has_double) return normals.spare_double;
  const double2 pair = curand_normal2_double(state);
  normals.spare_double = pair.y;
  return pair.x;
}

template <class State>
float curand_log_normal(State* state, float mean, float deviation) {
  return expf(mean + deviation * curand_normal(state));
}
template <class State>
double curand_log_normal_double(State* state, double mean, double deviation) {
  return exp(mean + deviation * curand_normal_double(state));
}
template <class State>
float2 curand_log_normal2(State* state, float mean, float deviation) {
  const float2 pair = curand_normal2(state);
  return {expf(mean + deviation * pair.x), expf(mean + deviation * pair.y)};
}
template <class State>
double2 curand_log_normal2_double(State* state, double mean, double deviation) {
  const double2 pair = curand_normal2_double(state);
  return {exp(mean + deviation * pair.x), exp(mean + deviation * pair.y)};
}

/// Inverts the distribution, taking the values outwards from the likeliest. So it needs about
/// √mean steps, and no probability underflows.
template <class State>
unsigned curand_poisson(State* state, double mean) {
  if (!(mean > 0)) return 0;
  const double mode = floor(mean);
  double above = mode;
  double below = mode;
  double chance_above = exp(mode * log(mean) - mean - lgamma(mode + 1));
  double chance_below = chance_above;
  double left = speedlab_random::fine_uniform(state) - chance_above;
  while (left > 0 && chance_above > 1e-20) {
    chance_below *= below-- / mean;
    left -= chance_below;
    if (left <= 0) return below;
    chance_above *= mean / ++above;
    left -= chance_above;
  }
  return above;
}

inline float4 curand_uniform4(curandStatePhilox4_32_10* state) {
  return {curand_uniform(state), curand_uniform(state), curand_uniform(state),
          curand_uniform(state)};
}
inline double2 curand_uniform2_double(curandStatePhilox4_32_10* state) {
  return {speedlab_random::fine_uniform(state), speedlab_random::fine_uniform(state)};
}
inline double4 curand_uniform4_double(curandStatePhilox4_32_10* state) {
  const double2 first = curand_uniform2_double(state);
  const double2 second = curand_uniform2_double(state);
  return {first.x, first.y, second.x, second.y};
}
inline float4 curand_normal4(curandStatePhilox4_32_10* state) {
  const float2 first = curand_normal2(state);
  const float2 second = curand_normal2(state);
  return {first.x, first.y, second.x, second.y};
}
inline double4 curand_normal4_double(curandStatePhilox4_32_10* state) {
  const double2 first = curand_normal2_double(state);
  const double2 second = curand_normal2_double(state);
  return {first.x, first.y, second.x, second.y};
}
inline float4 curand_log_normal4(curandStatePhilox4_32_10* state, float mean, float deviation) {
  const float2 first = curand_log_normal2(state, mean, deviation);
  const float2 second = curand_log_normal2(state, mean, deviation);
  return {first.x, first.y, second.x, second.y};
}
inline uint4 curand_poisson4(curandStatePhilox4_32_10* state, double mean) {
  return {curand_poisson(state, mean), curand_poisson(state, mean), curand_poisson(state, mean),
          curand_poisson(state, mean)};
}
#pragma clang force_cuda_host_device end
