// Votes, shuffles, matches, reductions and atomics give a GPU's results.
#include <cassert>

// Older programs bring their own, for GPUs that had none.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
__device__ double atomicAdd(double* cell, double value);
#endif

constexpr unsigned warp = ~0U;
constexpr int threads = 64;

__global__ void warps() {
  const int lane = (threadIdx.x + threadIdx.y * blockDim.x) % warpSize;
  assert(__shfl_sync(warp, lane * 0.5, 9, 8) == (lane - lane % 8 + 1) * 0.5);
  assert(__shfl_up_sync(warp, lane, 2, 16) == (lane % 16 < 2 ? lane : lane - 2));
  assert(__shfl_down_sync(warp, -1LL * lane, 1) == -min(lane + 1, 31));
  assert(__shfl_xor_sync(warp, static_cast<char>(lane), 5) == (lane ^ 5));
  assert(__ballot_sync(warp, lane % 2) == 0xAAAAAAAA && __any_sync(warp, lane == 3));
  assert(!__all_sync(warp, lane) && __uni_sync(warp, 0) && !__uni_sync(warp, lane));
  assert(__match_any_sync(warp, lane < 4 ? 0.0F : -0.0F) == (lane < 4 ? 0xF : ~0xFU));
  int same = 0;
  assert(__match_all_sync(warp, NAN, &same) == warp && same == 1);
  assert(__match_all_sync(warp, lane, &same) == 0 && same == 0);
  assert(__reduce_add_sync(warp, lane) == 496 && __reduce_min_sync(warp, 5 - lane) == -26);
  if (lane < 3) assert(__reduce_or_sync(7, 2U << lane) == 14 && __reduce_xor_sync(7, 1U) == 1);
  assert(__syncthreads_count(lane < 5) == 10 && __syncthreads_or(lane) && !__syncthreads_and(lane));
}

struct Cells {
  double sum;
  long long least;
  unsigned long long bits;
  float2 pair;
  unsigned up, down;
  int winners, difference;
  unsigned short claimed;
};

__global__ void atomics(Cells* cells) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  atomicAdd_block(&count, 1);
  atomicAdd_system(&cells->sum, 0.5);
  atomicMin(&cells->least, -1LL * threadIdx.x);
  atomicOr(&cells->bits, 1ULL << threadIdx.x);
  atomicAdd(&cells->pair, make_float2(1, 2));
  atomicInc(&cells->up, 9);
  atomicDec(&cells->down, 9);
  atomicSub(&cells->difference, 2);
  if (atomicCAS(&cells->claimed, 0, 7) == 0) atomicAdd(&cells->winners, 1);
  __syncthreads();
  assert(count == threads);
}

int main() {
  warps<<<1, dim3(8, 8)>>>();
  Cells* cells = nullptr;
  cudaMalloc(&cells, sizeof(Cells));
  cudaMemset(cells, 0, sizeof(Cells));
  atomics<<<2, threads>>>(cells);
  Cells got;
  assert(cudaMemcpy(&got, cells, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess);
  assert(got.sum == 64 && got.least == -63 && got.bits == ~0ULL && got.pair.y == 256);
  assert(got.up == 8 && got.down == 2 && got.difference == -256 && got.winners == 1);
  cudaFree(cells);
}
