// One pass, with decoupled look-back. A block keeps its tile in registers, publishes the tile's
// total, and adds up those of the tiles before it until it meets one that knows its whole prefix.
// Memory would idle during that wait, so each block also asks for a later tile to be fetched into
// the L2 cache.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/common/warp.cuh"
#include "compute/workloads/prefix_sum/tuned.hpp"

namespace speedlab::prefix_sum {

constexpr int threads_per_block = 512;
constexpr int groups_per_thread = 8;  // Of four values each.
constexpr int tile_groups = threads_per_block * groups_per_thread;

/// A tile's status has a sum in its low half, and one of these in its high half. Zero is neither.
constexpr unsigned long long own_total = 1ULL << 32;
constexpr unsigned long long whole_prefix = 2ULL << 32;

static __device__ unsigned scan_over_warp(unsigned value) {
  for (unsigned step = 1; step < warp_size; step *= 2) {
    const unsigned earlier = __shfl_up_sync(whole_warp, value, step);
    if (threadIdx.x % warp_size >= step) value += earlier;
  }
  return value;
}

static __device__ void fetch_into_cache(const uint4* tile) {
  constexpr int groups_per_line = 8;
  for (unsigned group = threadIdx.x * groups_per_line; group < tile_groups;
       group += threads_per_block * groups_per_line) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(tile + group));
  }
}

/// One warp looks at 32 tiles at a time. Blocks start in order, so those have all begun.
static __device__ unsigned look_back(volatile unsigned long long* statuses, unsigned total) {
  const auto tile = static_cast<int>(blockIdx.x);
  const auto lane = static_cast<int>(threadIdx.x);
  if (lane == 0) statuses[tile] = own_total | total;
  unsigned before = 0;
  unsigned complete = 0;
  for (int other = tile - 1 - lane; complete == 0; other -= warp_size) {
    unsigned long long status = whole_prefix;
    do {
      if (other >= 0) status = statuses[other];
    } while (__any_sync(whole_warp, status == 0 ? 1 : 0) != 0);
    complete = __ballot_sync(whole_warp, status >= whole_prefix ? 1 : 0);
    const bool is_needed = (complete & ((1U << lane) - 1)) == 0;
    before += sum_over_warp(is_needed ? static_cast<unsigned>(status) : 0);
  }
  if (lane == 0) statuses[tile] = whole_prefix | (before + total);
  return before;
}

static __device__ uint4 plus(uint4 group, unsigned amount) {
  return {group.x + amount, group.y + amount, group.z + amount, group.w + amount};
}

/// The buffers must be padded to whole tiles.
static __global__ void __launch_bounds__(threads_per_block, 2)
    scan_tiles(const uint4* values, uint4* sums, unsigned long long* statuses, unsigned ahead) {
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned warp = threadIdx.x / warp_size;
  const Index first = Index{blockIdx.x} * tile_groups + warp * warp_size * groups_per_thread + lane;
  uint4 groups[groups_per_thread];
#pragma unroll
  for (int index = 0; index < groups_per_thread; ++index)
    groups[index] = values[first + index * warp_size];
  if (blockIdx.x + ahead < gridDim.x)
    fetch_into_cache(values + Index{blockIdx.x + ahead} * tile_groups);

  unsigned total = 0;
#pragma unroll
  for (uint4& group : groups) total += group.w += group.z += group.y += group.x;
  __shared__ unsigned of_warps[warp_size];
  total = sum_over_warp(total);
  if (lane == 0) of_warps[warp] = total;
  __syncthreads();
  if (warp == 0) {
    const unsigned own = lane < threads_per_block / warp_size ? of_warps[lane] : 0;
    const unsigned up_to_own = scan_over_warp(own);
    const unsigned of_tile = __shfl_sync(whole_warp, up_to_own, warp_size - 1);
    of_warps[lane] = look_back(statuses, of_tile) + up_to_own - own;
  }

  unsigned carried = 0;
#pragma unroll
  for (uint4& group : groups) {
    const unsigned up_to_own = scan_over_warp(group.w);
    group = plus(group, carried + up_to_own - group.w);
    carried += __shfl_sync(whole_warp, up_to_own, warp_size - 1);
  }
  __syncthreads();
#pragma unroll
  for (int index = 0; index < groups_per_thread; ++index)
    sums[first + index * warp_size] = plus(groups[index], of_warps[warp]);
}

Execution tuned_cuda(Series& series, Gpu& gpu) {
  const Index tiles = divide_up(series.n, 4 * tile_groups);
  auto* values = gpu.allocate<uint4>(tiles * tile_groups);
  auto* sums = gpu.allocate<uint4>(tiles * tile_groups);
  auto* statuses = gpu.allocate<unsigned long long>(tiles);
  gpu.pin(series.values, series.n);
  gpu.pin(series.sums, series.n);
  const dim3 block = gpu.own_block(scan_tiles, threads_per_block);
  // On an H100, 4 MB of its 50 was best. From 14 MB on, tiles were evicted before their use.
  const auto ahead =
      static_cast<unsigned>(gpu.device().l2CacheSize / 12 / (tile_groups * sizeof(uint4)));

  return [=, &series, &gpu] {
    gpu.copy_in(reinterpret_cast<unsigned*>(values), series.values, series.n);
    gpu.launch([&] {
      cudaMemsetAsync(statuses, 0, tiles * sizeof *statuses);
      scan_tiles<<<static_cast<unsigned>(tiles), block>>>(values, sums, statuses, ahead);
    });
    gpu.copy_out(series.sums, reinterpret_cast<unsigned*>(sums), series.n);
  };
}

}  // namespace speedlab::prefix_sum
