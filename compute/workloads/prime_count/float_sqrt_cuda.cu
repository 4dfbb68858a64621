// A mistake: the last divisor to try comes from floating point. A GPU's pow() may be off in its
// last digit, so the root of 9 can come out just under 3. Rounded down, that is 2: the divisor 3
// is never tried, and 9 counts as a prime.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/prime_count/prime_count.hpp"

namespace speedlab::prime_count {

static __device__ bool seems_prime(Index candidate) {
  const double last_divisor = floor(pow(static_cast<double>(candidate), 0.5));
  for (Index divisor = 2; divisor <= static_cast<Index>(last_divisor); ++divisor) {
    if (candidate % divisor == 0) return false;
  }
  return candidate >= 2;
}

static __global__ void test_up_to_root(Index first, Index n, Count* count) {
  const Index candidate = first + Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (candidate <= n && seems_prime(candidate)) atomicAdd(count, 1);
}

Execution float_sqrt_cuda(Primes& primes, Gpu& gpu) {
  auto* count = gpu.allocate<Count>(1);
  const dim3 block = gpu.line_block(test_up_to_root);

  return [=, &primes, &gpu] {
    const Count zero = 0;
    gpu.copy_in(count, &zero, 1);
    gpu.for_items(primes.n, [&](Slice slice) {
      test_up_to_root<<<slice.blocks, block>>>(slice.first + 1, primes.n, count);
    });
    gpu.copy_out(&primes.count, count, 1);
  };
}

}  // namespace speedlab::prime_count
