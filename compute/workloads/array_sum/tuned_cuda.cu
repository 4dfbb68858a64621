// The memory is the limit, so each thread has 64 bytes on their way before it adds any. Shuffles
// join a block's sums, which leaves one atomic for 8,192 values.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/array_sum/tuned.hpp"
#include "compute/workloads/common/warp.cuh"

namespace speedlab::array_sum {

constexpr int threads_per_block = 512;
constexpr int loads_per_thread = 4;
constexpr int values_per_block = threads_per_block * loads_per_thread * 4;

/// The buffer must be padded to a whole block's values. Those from `n` on are left out.
static __global__ void __launch_bounds__(threads_per_block)
    add_values(const int4* groups, Index n, unsigned long long* sum) {
  const Index first = Index{blockIdx.x} * threads_per_block * loads_per_thread + threadIdx.x;
  int4 loaded[loads_per_thread];
#pragma unroll
  for (int load = 0; load < loads_per_thread; ++load)
    loaded[load] = __ldcs(groups + first + load * threads_per_block);
  long long own = 0;
#pragma unroll
  for (int load = 0; load < loads_per_thread; ++load) {
    const Index left = n - 4 * (first + load * threads_per_block);
    const int values[]{loaded[load].x, loaded[load].y, loaded[load].z, loaded[load].w};
    for (int place = 0; place < 4; ++place) own += place < left ? values[place] : 0;
  }

  __shared__ long long of_warps[threads_per_block / warp_size];
  own = sum_over_warp(own);
  if (threadIdx.x % warp_size == 0) of_warps[threadIdx.x / warp_size] = own;
  __syncthreads();
  if (threadIdx.x >= warp_size) return;
  own = sum_over_warp(threadIdx.x < threads_per_block / warp_size ? of_warps[threadIdx.x] : 0);
  if (threadIdx.x == 0) atomicAdd(sum, own);
}

Execution tuned_cuda(Summands& summands, Gpu& gpu) {
  const Index blocks = divide_up(summands.n, values_per_block);
  auto* values = gpu.allocate<int>(blocks * values_per_block);
  auto* sum = gpu.allocate<long long>(1);
  gpu.pin(summands.values, summands.n);
  const dim3 block = gpu.own_block(add_values, threads_per_block);

  return [=, &summands, &gpu] {
    gpu.copy_in(values, summands.values, summands.n);
    gpu.launch([&] {
      cudaMemsetAsync(sum, 0, sizeof *sum);
      add_values<<<static_cast<unsigned>(blocks), block>>>(
          reinterpret_cast<const int4*>(values), summands.n,
          reinterpret_cast<unsigned long long*>(sum));
    });
    gpu.copy_out(&summands.sum, sum, 1);
  };
}

}  // namespace speedlab::array_sum
