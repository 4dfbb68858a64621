// cuRAND. The expected numbers are those of the real library.
#include <curand.h>
#include <curand_kernel.h>
#include <cassert>
#include <cmath>
#include <vector>

struct Drawn {
  unsigned bits;
  float uniform;
  double fine;
  float normal;
  double fine_normal;
};

template <class State>
__global__ void draw(State* state, Drawn wanted) {
  curand_init(0x123456789ABCULL, 1'000'003, 77, state);
  skipahead(1ULL << 40 | 2, state);
  skipahead_sequence(3, state);
  assert(curand(state) == wanted.bits);
  assert(curand_uniform(state) == wanted.uniform);
  assert(curand_uniform_double(state) == wanted.fine);
  curand_normal(state);
  assert(fabsf(curand_normal(state) - wanted.normal) < 1e-4F);
  assert(fabs(curand_normal_double(state) - wanted.fine_normal) < 1e-9);
}

template <class State>
void expect(const Drawn& wanted, std::size_t bytes) {
  assert(sizeof(State) == bytes);
  State* state = nullptr;
  cudaMalloc(&state, sizeof(State));
  draw<<<1, 1>>>(state, wanted);
  assert(cudaDeviceSynchronize() == cudaSuccess);
  cudaFree(state);
}

constexpr int count = 4096;

__global__ void draw_many(float* small, float* large, float* logarithms) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  curandState state;
  curand_init(7, i, 0, &state);
  small[i] = curand_poisson(&state, 2.5);
  large[i] = curand_poisson(&state, 900);
  curandStatePhilox4_32_10_t philox;
  curand_init(7, i, 1, &philox);
  curandStatePhilox4_32_10_t twin = philox;
  skipahead(3, &twin);
  assert(curand4(&philox).w == curand(&twin));
  logarithms[i] = logf(curand_log_normal4(&philox, 1, 3).z);
}

void expect_moments(const float* on_device, double mean, double variance) {
  std::vector<float> numbers(count);
  cudaMemcpy(numbers.data(), on_device, count * sizeof(float), cudaMemcpyDeviceToHost);
  double sum = 0;
  double squares = 0;
  for (const float number : numbers) {
    sum += number;
    squares += (number - mean) * (number - mean);
  }
  assert(std::abs(sum / count - mean) < 4 * std::sqrt(variance / count));
  assert(std::abs(squares / count / variance - 1) < 0.1);
}

int main() {
  expect<curandState>({3717005069, 0.687894285F, 0.46975858213929572, -0.771187F, 1.00831590311},
                      48);
  expect<curandStatePhilox4_32_10_t>(
      {2209029996, 0.675258577F, 0.50458120717667043, -0.684355F, 1.25206619411}, 64);
  expect<curandStateMRG32k3a>(
      {1175789278, 0.345861673F, 0.77231141422248584, 2.11879F, -0.178915526535}, 48);

  float* numbers = nullptr;
  cudaMalloc(&numbers, 3 * count * sizeof(float));
  draw_many<<<count / 128, 128>>>(numbers, numbers + count, numbers + 2 * count);
  expect_moments(numbers, 2.5, 2.5);
  expect_moments(numbers + count, 900, 900);
  expect_moments(numbers + 2 * count, 1, 9);

  // nvcc links the library behind these calls only when it is told to.
#ifndef __NVCC__
  curandGenerator_t generator = nullptr;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetPseudoRandomGeneratorSeed(generator, 1234);
  assert(curandGenerateUniform(generator, numbers, count) == CURAND_STATUS_SUCCESS);
  expect_moments(numbers, 0.5, 1.0 / 12);
  assert(curandGenerateNormal(generator, numbers, 3, 0, 1) == CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  curandGenerateNormal(generator, numbers, count, -2, 3);
  expect_moments(numbers, -2, 9);
  curandDestroyGenerator(generator);
#endif
  cudaFree(numbers);
}
