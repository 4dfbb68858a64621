// A mistake: all threads add to one counter, with no atomicAdd. Thousands of them load the same
// value at the same moment, and all store the same sum, so most primes are lost.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/prime_count/prime_count.hpp"
#include "compute/workloads/prime_count/trial_division.hpp"

namespace speedlab::prime_count {

static __global__ void test_and_add(Index first, Index n, Count* count) {
  const Index candidate = first + Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (candidate <= n && survives_trial_division(candidate)) ++*count;
}

Execution race_cuda(Primes& primes, Gpu& gpu) {
  auto* count = gpu.allocate<Count>(1);
  const dim3 block = gpu.line_block(test_and_add);

  return [=, &primes, &gpu] {
    const Count zero = 0;
    gpu.copy_in(count, &zero, 1);
    gpu.for_items(primes.n, [&](Slice slice) {
      test_and_add<<<slice.blocks, block>>>(slice.first + 1, primes.n, count);
    });
    gpu.copy_out(&primes.count, count, 1);
  };
}

}  // namespace speedlab::prime_count
