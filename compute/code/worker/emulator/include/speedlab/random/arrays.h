// cuRAND's host calls, which fill arrays. Every kind of generator gives a Philox stream here, so
// the numbers are as good as the real ones, but differ from them.
#pragma once

#include <cstdlib>
#include <cstring>

#include "distributions.h"

#define CURAND_VERSION 10400

enum curandStatus {
  CURAND_STATUS_SUCCESS = 0,
  CURAND_STATUS_VERSION_MISMATCH = 100,
  CURAND_STATUS_NOT_INITIALIZED,
  CURAND_STATUS_ALLOCATION_FAILED,
  CURAND_STATUS_TYPE_ERROR,
  CURAND_STATUS_OUT_OF_RANGE,
  CURAND_STATUS_LENGTH_NOT_MULTIPLE,
  CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  CURAND_STATUS_LAUNCH_FAILURE = 201,
  CURAND_STATUS_PREEXISTING_FAILURE,
  CURAND_STATUS_INITIALIZATION_FAILED,
  CURAND_STATUS_ARCH_MISMATCH,
  CURAND_STATUS_INTERNAL_ERROR = 999
};
using curandStatus_t = curandStatus;

enum curandRngType {
  CURAND_RNG_TEST = 0,
  CURAND_RNG_PSEUDO_DEFAULT = 100,
  CURAND_RNG_PSEUDO_XORWOW,
  CURAND_RNG_PSEUDO_MRG32K3A = 121,
  CURAND_RNG_PSEUDO_MTGP32 = 141,
  CURAND_RNG_PSEUDO_MT19937,
  CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
  CURAND_RNG_QUASI_DEFAULT = 200,
  CURAND_RNG_QUASI_SOBOL32,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
  CURAND_RNG_QUASI_SOBOL64,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL64
};
using curandRngType_t = curandRngType;

enum curandOrdering {
  CURAND_ORDERING_PSEUDO_BEST = 100,
  CURAND_ORDERING_PSEUDO_DEFAULT,
  CURAND_ORDERING_PSEUDO_SEEDED,
  CURAND_ORDERING_PSEUDO_LEGACY,
  CURAND_ORDERING_PSEUDO_DYNAMIC,
  CURAND_ORDERING_QUASI_DEFAULT = 201
};
using curandOrdering_t = curandOrdering;

struct curandGenerator_st {
  bool is_for_host;
  cudaStream_t stream;
  unsigned long long seed;
  unsigned long long offset;
  curandStatePhilox4_32_10 state;
};
using curandGenerator_t = curandGenerator_st*;

namespace speedlab_random {

inline curandStatus_t restart(curandGenerator_t generator) {
  curand_init(generator->seed, 0, generator->offset, &generator->state);
  return CURAND_STATUS_SUCCESS;
}

inline curandStatus_t create(curandGenerator_t* generator, curandRngType_t type, bool is_for_host) {
  if (type >= CURAND_RNG_QUASI_DEFAULT) speedlab_cuda::refuse("cuRAND's quasirandom numbers");
  return restart(*generator = new curandGenerator_st{is_for_host, nullptr, 0, 0, {}});
}

/// `multiple` is 2 for numbers that the real library makes in pairs.
template <class T, class Draw>
curandStatus_t fill(curandGenerator_t generator, T* out, std::size_t count, std::size_t multiple,
                    Draw draw) {
  if (generator == nullptr) return CURAND_STATUS_NOT_INITIALIZED;
  if (count % multiple != 0) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
  T* const numbers = generator->is_for_host ? out : new T[count];
  for (std::size_t i = 0; i < count; ++i) numbers[i] = draw(&generator->state);
  if (generator->is_for_host) return CURAND_STATUS_SUCCESS;
  const cudaError_t error =
      cudaMemcpyAsync(out, numbers, count * sizeof(T), cudaMemcpyHostToDevice, generator->stream);
  cudaStreamSynchronize(generator->stream);
  delete[] numbers;
  return error == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
}

}  // namespace speedlab_random

inline curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
  return speedlab_random::create(generator, type, false);
}
inline curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator,
                                                curandRngType_t type) {
  return speedlab_random::create(generator, type, true);
}
inline curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  delete generator;
  return generator == nullptr ? CURAND_STATUS_NOT_INITIALIZED : CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandGetVersion(int* version) {
  *version = CURAND_VERSION;
  return CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  if (generator == nullptr) return CURAND_STATUS_NOT_INITIALIZED;
  generator->stream = stream;
  return CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                         unsigned long long seed) {
  if (generator == nullptr) return CURAND_STATUS_NOT_INITIALIZED;
  generator->seed = seed;
  return speedlab_random::restart(generator);
}
inline curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator,
                                               unsigned long long offset) {
  if (generator == nullptr) return CURAND_STATUS_NOT_INITIALIZED;
  generator->offset = offset;
  return speedlab_random::restart(generator);
}

// One stream has only one order, and needs no setting up.
inline curandStatus_t curandSetGeneratorOrdering(curandGenerator_t, curandOrdering_t) {
  return CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandGenerateSeeds(curandGenerator_t) { return CURAND_STATUS_SUCCESS; }
/// Only a quasirandom generator has dimensions.
inline curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t, unsigned) {
  return CURAND_STATUS_TYPE_ERROR;
}

#define SPEEDLAB_GENERATE(name, T, multiple, number, ...)                            \
  inline curandStatus_t name(curandGenerator_t generator, T* out, std::size_t count, \
                             ##__VA_ARGS__) {                                        \
    return speedlab_random::fill(generator, out, count, multiple,                    \
                                 [&](auto* state) { return number; });               \
  }
SPEEDLAB_GENERATE(curandGenerate, unsigned, 1, curand(state))
SPEEDLAB_GENERATE(curandGenerateUniform, float, 1, curand_uniform(state))
SPEEDLAB_GENERATE(curandGenerateUniformDouble, double, 1, speedlab_random::fine_uniform(state))
SPEEDLAB_GENERATE(curandGenerateNormal, float, 2, mean + deviation * curand_normal(state),
                  float mean, float deviation)
SPEEDLAB_GENERATE(curandGenerateNormalDouble, double, 2,
                  mean + deviation * curand_normal_double(state), double mean, double deviation)
SPEEDLAB_GENERATE(curandGenerateLogNormal, float, 2, curand_log_normal(state, mean, deviation),
                  float mean, float deviation)
SPEEDLAB_GENERATE(curandGenerateLogNormalDouble, double, 2,
                  curand_log_normal_double(state, mean, deviation), double mean, double deviation)
SPEEDLAB_GENERATE(curandGeneratePoisson, unsigned, 1, curand_poisson(state, mean), double mean)
#undef SPEEDLAB_GENERATE
