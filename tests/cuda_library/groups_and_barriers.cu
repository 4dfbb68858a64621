// Cooperative groups, and libcu++'s atomics, barriers, pipelines and small types.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cassert>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/cmath>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/cmath>
#include <cuda/std/limits>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/utility>

namespace cg = cooperative_groups;

constexpr int threads = 64;
constexpr int blocks = 3;
constexpr int batches = 5;

struct Wide {
  double number;
  int tags[3];
};

__device__ int sum_through_memory(cg::thread_group group, int* cells, int value) {
  const int rank = group.thread_rank();
  for (int step = group.size() / 2; step > 0; step /= 2) {
    cells[rank] = value;
    group.sync();
    if (rank < step) value += cells[rank + step];
    cg::sync(group);
  }
  return value;
}

__global__ void tiles() {
  __shared__ int cells[threads];
  const cg::thread_block block = cg::this_thread_block();
  const int rank = block.thread_rank();
  assert(rank == threadIdx.y * 16 + threadIdx.x && block.size() == threads);
  assert(block.group_index().x == blockIdx.x && block.dim_threads().y == 4);
  const int block_sum = sum_through_memory(block, cells, rank);
  assert(rank != 0 || block_sum == 2016);
  const int four_sum =
      sum_through_memory(cg::tiled_partition(block, 4), cells + rank / 4 * 4, rank);
  assert(rank % 4 != 0 || four_sum == 4 * rank + 6);

  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const auto tile = cg::tiled_partition<8>(warp);
  const int place = rank % 8;
  const int first = rank - place;
  assert(tile.thread_rank() == place && tile.meta_group_size() == 4);
  assert(tile.meta_group_rank() == rank % 32 / 8 && warp.meta_group_rank() == rank / 32);
  assert(tile.shfl(rank, 3) == first + 3 && tile.shfl_xor(rank, 1) == (rank ^ 1));
  assert(tile.shfl_down(rank, 2) == (place < 6 ? rank + 2 : rank));
  assert(tile.shfl_up(Wide{0.5, {1, 2, rank}}, 1).tags[2] == (place > 0 ? rank - 1 : rank));
  assert(tile.ballot(place < 3) == 7 && tile.any(place == 7) && !tile.all(place != 7));
  assert(tile.match_any(place / 4) == (place < 4 ? 0x0F : 0xF0));
  assert(cg::reduce(tile, rank, cg::plus<int>()) == 8 * first + 28);
  assert(cg::reduce(warp, rank * 0.5F, cg::greater<float>()) == (rank | 31) * 0.5F);
  assert(cg::inclusive_scan(tile, 2) == 2 * place + 2 && cg::exclusive_scan(tile, 2) == 2 * place);

  const cg::coalesced_group third = cg::labeled_partition(warp, rank % 32 % 3);
  assert(third.size() == (rank % 32 % 3 == 2 ? 10 : 11) && third.thread_rank() == rank % 32 / 3);
  assert(third.shfl(rank % 32, 2) == rank % 32 % 3 + 6);
  assert(cg::reduce(third, 1, cg::plus<int>()) == third.size());
  assert(cg::binary_partition(tile, place < 3).size() == (place < 3 ? 3 : 5));
}

__global__ void whole_grid(int* cells, int* tickets) {
  const cg::grid_group grid = cg::this_grid();
  const int rank = grid.thread_rank();
  assert(grid.size() == blocks * threads && grid.block_rank() == blockIdx.x);
  if (rank % 2 == 0) {
    const cg::coalesced_group here = cg::coalesced_threads();
    int start = 0;
    if (here.thread_rank() == 0) start = atomicAdd(tickets, here.size());
    cells[here.shfl(start, 0) + here.thread_rank()] = 7;
  }
  grid.sync();
  assert(cells[rank / 2] == 7 && *tickets == blocks * threads / 2);
}

struct Counters {
  cuda::atomic<int, cuda::thread_scope_device> count{0};
  cuda::std::atomic<int> is_ready{0};
  cuda::binary_semaphore<cuda::thread_scope_device> lock{1};
  cuda::latch<cuda::thread_scope_device> all_locked{blocks};
  float sum = 0;
  int largest = 0;
  int doubled = 1;
  int message = 0;
  int guarded = 0;
};

__global__ void atomics(Counters* counters) {
  ++counters->count;
  cuda::atomic_ref<float, cuda::thread_scope_device>(counters->sum)
      .fetch_add(0.5F, cuda::memory_order_relaxed);
  cuda::atomic_ref<int, cuda::thread_scope_device> largest(counters->largest);
  largest.fetch_max(threadIdx.x);
  if (threadIdx.x != 0) return;

  const cuda::atomic_ref<int> doubled(counters->doubled);
  for (int seen = doubled.load(); !doubled.compare_exchange_weak(seen, 2 * seen);) {
  }
  if (blockIdx.x == blocks - 1) {
    counters->message = 42;
    counters->is_ready.store(1, cuda::memory_order_release);
    counters->is_ready.notify_all();
  }
  counters->is_ready.wait(0, cuda::memory_order_acquire);
  assert(counters->message == 42);
  counters->lock.acquire();
  ++counters->guarded;
  counters->lock.release();
  counters->all_locked.arrive_and_wait();
  assert(counters->guarded == blocks);
}

__global__ void copies(const int* numbers) {
  __shared__ int staged[2][threads];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  const auto block = cg::this_thread_block();
  const int other = threads - 1 - threadIdx.x;
  if (threadIdx.x == 0) init(&barrier, threads);
  cg::memcpy_async(block, staged[0], numbers, sizeof staged[0]);
  cg::wait(block);
  assert(staged[0][other] == other);

  for (int batch = 0; batch < batches; ++batch) {
    cuda::memcpy_async(block, staged[1], numbers + batch * threads, sizeof staged[1], barrier);
    barrier.arrive_and_wait();
    assert(staged[1][other] == batch * threads + other);
    barrier.wait(barrier.arrive());
  }

  auto pipeline = cuda::make_pipeline(block, &state);
  for (int batch = 0, fetched = 0; batch < batches; ++batch) {
    for (; fetched < batches && fetched < batch + 2; ++fetched) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, staged[fetched % 2], numbers + fetched * threads,
                         cuda::aligned_size_t<4>(sizeof staged[0]), pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    assert(staged[batch % 2][other] == batch * threads + other);
    pipeline.consumer_release();
  }
}

__global__ void small_types(cuda::std::span<const int> numbers) {
  cuda::std::array<int, 3> three{1, 2, 3};
  cuda::std::swap(three[0], three[2]);
  const auto [low, high] = cuda::std::make_pair(three.back(), numbers.subspan(4, 2).back());
  assert(low == 1 && high == 5);
  three.fill(9);
  cuda::std::tie(three[0], three[1]) = cuda::std::make_tuple(4, 5.0);
  assert((three == cuda::std::array<int, 3>{4, 5, 9}) && cuda::std::get<2>(three) == 9);
  assert(cuda::std::make_tuple(1, 2) < cuda::std::make_tuple(1, 3));
  assert(cuda::std::numeric_limits<short>::max() == 32767 && cuda::std::sqrt(high - 1.0F) == 2);
  assert(cuda::ceil_div(high, 2) == 3 && cuda::std::bit_ceil(5U) == 8);
}

int main() {
  tiles<<<2, dim3(16, 4)>>>();

  int* numbers = nullptr;
  cudaMallocManaged(&numbers, batches * threads * sizeof(int));
  int* tickets = numbers + blocks * threads;
  cudaMemset(tickets, 0, sizeof(int));
  void* arguments[] = {&numbers, &tickets};
  assert(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(whole_grid), blocks, threads,
                                     arguments) == cudaSuccess);
  assert(cudaDeviceSynchronize() == cudaSuccess);

  for (int i = 0; i < batches * threads; ++i) numbers[i] = i;
  Counters* counters = nullptr;
  cudaMallocManaged(&counters, sizeof(Counters));
  new (counters) Counters;
  counters->count += 8;
  copies<<<2, threads>>>(numbers);
  small_types<<<1, 1>>>({numbers, 10});
  atomics<<<blocks, threads>>>(counters);
  assert(cudaDeviceSynchronize() == cudaSuccess);
  assert(counters->count == 200 && counters->sum == 96 && counters->largest == 63 &&
         counters->doubled == 8);
  cudaFree(counters);
  cudaFree(numbers);
}
