// Cooperative groups: the grid, the block, and any set of one warp's lanes.
#pragma once

#include <cuda_runtime.h>
#include <type_traits>

namespace cooperative_groups::detail {

using speedlab_cuda::Collective;
using speedlab_cuda::lane;
using speedlab_cuda::rank_in_block;
using speedlab_cuda::threads_in_block;

// Only kernels have these variables, so the functions that name them are for kernels alone.
__device__ inline dim3 thread_place() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
__device__ inline dim3 block_place() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
__device__ inline dim3 block_shape() { return {blockDim.x, blockDim.y, blockDim.z}; }
__device__ inline dim3 grid_shape() { return {gridDim.x, gridDim.y, gridDim.z}; }

__device__ inline unsigned long long rank_of_block() {
  return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}
__device__ inline unsigned long long blocks_in_grid() {
  return 1ULL * gridDim.x * gridDim.y * gridDim.z;
}

/// How many of `lanes` come before the caller.
__device__ inline unsigned rank_among(unsigned lanes) {
  return __builtin_popcount(lanes & ((1U << lane()) - 1));
}

struct Partitioner;

}  // namespace cooperative_groups::detail

#pragma clang force_cuda_host_device begin
namespace cooperative_groups {

/// Any group converts to this, so it holds all that tells one group from another.
class thread_group {
 public:
  void sync() const {
    if (extent_ == Extent::lanes) {
      speedlab_in_warp(detail::Collective::sync, lanes_, 0, 0);
    } else if (extent_ == Extent::block) {
      __syncthreads();
    } else {
      speedlab_grid_barrier();
    }
  }
  unsigned long long thread_rank() const {
    if (extent_ == Extent::lanes) return detail::rank_among(lanes_);
    const auto blocks_before = extent_ == Extent::grid ? detail::rank_of_block() : 0;
    return blocks_before * detail::threads_in_block() + detail::rank_in_block();
  }
  unsigned long long num_threads() const {
    if (extent_ == Extent::lanes) return __builtin_popcount(lanes_);
    return (extent_ == Extent::grid ? detail::blocks_in_grid() : 1) * detail::threads_in_block();
  }
  unsigned long long size() const { return num_threads(); }

 protected:
  enum class Extent { lanes, block, grid };

  explicit thread_group(Extent extent, unsigned lanes = 0) : extent_(extent), lanes_(lanes) {}

  Extent extent_;
  unsigned lanes_;

  friend detail::Partitioner;
};

class thread_block : public thread_group {
 public:
  struct arrival_token {};

  static void sync() { __syncthreads(); }
  /// The whole barrier is in barrier_wait, which every thread must reach as well.
  static arrival_token barrier_arrive() { return {}; }
  static void barrier_wait(arrival_token&&) { sync(); }

  static unsigned thread_rank() { return detail::rank_in_block(); }
  static unsigned num_threads() { return detail::threads_in_block(); }
  static unsigned size() { return num_threads(); }
  static dim3 group_index() { return detail::block_place(); }
  static dim3 thread_index() { return detail::thread_place(); }
  static dim3 dim_threads() { return detail::block_shape(); }
  static dim3 group_dim() { return dim_threads(); }

 private:
  thread_block() : thread_group(Extent::block) {}
  friend thread_block this_thread_block();
};

class grid_group : public thread_group {
 public:
  struct arrival_token {};

  /// The emulator reports a grid's barrier in a launch that is not cooperative.
  static bool is_valid() { return true; }
  static void sync() { speedlab_grid_barrier(); }
  static arrival_token barrier_arrive() { return {}; }
  static void barrier_wait(arrival_token&&) { sync(); }

  static unsigned long long block_rank() { return detail::rank_of_block(); }
  static unsigned long long num_blocks() { return detail::blocks_in_grid(); }
  static unsigned long long thread_rank() {
    return block_rank() * detail::threads_in_block() + detail::rank_in_block();
  }
  static unsigned long long num_threads() { return num_blocks() * detail::threads_in_block(); }
  static unsigned long long size() { return num_threads(); }
  static dim3 block_index() { return thread_block::group_index(); }
  static dim3 dim_blocks() { return detail::grid_shape(); }
  static dim3 group_dim() { return dim_blocks(); }
  static dim3 dim_threads() {
    const dim3 grid = dim_blocks();
    const dim3 block = detail::block_shape();
    return {grid.x * block.x, grid.y * block.y, grid.z * block.z};
  }
  static dim3 thread_index() {
    const dim3 block = block_index();
    const dim3 shape = detail::block_shape();
    const dim3 thread = detail::thread_place();
    return {block.x * shape.x + thread.x, block.y * shape.y + thread.y,
            block.z * shape.z + thread.z};
  }

 private:
  grid_group() : thread_group(Extent::grid) {}
  friend grid_group this_grid();
};

/// Scratch space that older GPUs need for tiles of several warps.
template <unsigned MostThreads = speedlab_cuda::most_block_threads>
struct block_tile_memory {};

inline thread_block this_thread_block() { return {}; }
template <unsigned MostThreads>
thread_block this_thread_block(block_tile_memory<MostThreads>&) {
  return this_thread_block();
}
inline grid_group this_grid() { return {}; }

template <class Group>
void sync(const Group& group) {
  group.sync();
}
template <class Group>
void synchronize(const Group& group) {
  group.sync();
}
template <class Group>
auto thread_rank(const Group& group) {
  return group.thread_rank();
}
template <class Group>
auto group_size(const Group& group) {
  return group.num_threads();
}

template <class Group, class Function, class... Arguments>
void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

}  // namespace cooperative_groups
#pragma clang force_cuda_host_device end
