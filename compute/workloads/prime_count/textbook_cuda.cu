// One GPU thread for each candidate. The 32 threads of a warp move in step, so all of them wait for
// the one that holds a prime. An atomic addition keeps the count right for any block size.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/prime_count/prime_count.hpp"

namespace speedlab::prime_count {

template <class Number>
static __device__ bool has_divisor(Number candidate) {
  for (Number divisor = 2; divisor * divisor <= candidate; ++divisor) {
    if (candidate % divisor == 0) return true;
  }
  return false;
}

static __device__ bool is_prime(Index candidate) {
  if (candidate > INT32_MAX) return !has_divisor(candidate);
  return candidate >= 2 && !has_divisor(static_cast<unsigned>(candidate));  // Divides faster.
}

static __global__ void test_candidate(Index first, Index n, Count* count) {
  const Index candidate = first + Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (candidate <= n && is_prime(candidate)) atomicAdd(count, 1);
}

Execution textbook_cuda(Primes& primes, Gpu& gpu) {
  auto* count = gpu.allocate<Count>(1);
  const dim3 block = gpu.line_block(test_candidate);

  return [=, &primes, &gpu] {
    const Count zero = 0;
    gpu.copy_in(count, &zero, 1);
    gpu.for_items(primes.n, [&](Slice slice) {
      test_candidate<<<slice.blocks, block>>>(slice.first + 1, primes.n, count);
    });
    gpu.copy_out(&primes.count, count, 1);
  };
}

}  // namespace speedlab::prime_count
