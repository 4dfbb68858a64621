// Each lane of a warp has a column of shared bins, in a bank of its own. So a warp's 32 counts take
// one pass, whatever the data, and the memory is the limit. A block takes its next turn from a
// counter, as in a dynamic schedule, so that all end together.
#include <algorithm>

#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/common/warp.cuh"
#include "compute/workloads/histogram/tuned.hpp"

namespace speedlab::histogram {

constexpr int threads_per_block = 1024;
constexpr int loads_per_turn = 2;
constexpr int turn_groups = threads_per_block * loads_per_turn;  // Of 16 bytes each.

static __device__ void count_group(uint4 group, unsigned* column) {
  const unsigned words[]{group.x, group.y, group.z, group.w};
#pragma unroll
  for (int byte = 0; byte < 16; ++byte)
    atomicAdd(column + warp_size * __byte_perm(words[byte / 4], 0, 0x4440 + byte % 4), 1);
}

static __global__ void __launch_bounds__(threads_per_block)
    count_bytes(const unsigned char* bytes, Index n, unsigned* bins, unsigned* turns_taken) {
  __shared__ unsigned next_turn[2];  // One is written while the other may still be read.
  __shared__ unsigned columns[Tally::values * warp_size];
  for (unsigned cell = threadIdx.x; cell < Tally::values * warp_size; cell += threads_per_block)
    columns[cell] = 0;
  __syncthreads();

  unsigned* column = columns + threadIdx.x % warp_size;
  const Index turns = n / (16 * turn_groups);
  Index turn = blockIdx.x;
  for (int slot = 0; turn < turns; slot ^= 1) {
    if (threadIdx.x == 0) next_turn[slot] = gridDim.x + atomicAdd(turns_taken, 1);
    const uint4* first = reinterpret_cast<const uint4*>(bytes) + turn * turn_groups + threadIdx.x;
    uint4 groups[loads_per_turn];
#pragma unroll
    for (int load = 0; load < loads_per_turn; ++load)
      groups[load] = __ldcs(first + load * threads_per_block);
#pragma unroll
    for (const uint4& group : groups) count_group(group, column);
    __syncthreads();
    turn = next_turn[slot];
  }
  for (Index rest = turns * turn_groups * 16 + blockIdx.x * threads_per_block + threadIdx.x;
       rest < n; rest += gridDim.x * threads_per_block) {
    atomicAdd(column + warp_size * bytes[rest], 1);
  }
  __syncthreads();

  const unsigned bin = threadIdx.x;
  if (bin >= Tally::values) return;
  unsigned sum = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane)
    sum += columns[bin * warp_size + (lane + bin) % warp_size];
  atomicAdd(bins + bin, sum);
}

Execution tuned_cuda(Tally& tally, Gpu& gpu) {
  auto* bytes = gpu.allocate<unsigned char>(tally.n);
  constexpr int counters = Tally::values + 1;  // The bins, and the turns taken.
  auto* bins = gpu.allocate<unsigned>(counters);
  gpu.pin(tally.bytes, tally.n);
  const dim3 block = gpu.own_block(count_bytes, threads_per_block);
  const auto blocks =
      static_cast<unsigned>(std::min(gpu.wave(), divide_up(tally.n, 16 * threads_per_block)));

  return [=, &tally, &gpu] {
    gpu.copy_in(bytes, tally.bytes, tally.n);
    gpu.launch([&] {
      cudaMemsetAsync(bins, 0, counters * sizeof *bins);
      count_bytes<<<blocks, block>>>(bytes, tally.n, bins, bins + Tally::values);
    });
    gpu.copy_out(tally.bins, bins, Tally::values);
  };
}

}  // namespace speedlab::histogram
