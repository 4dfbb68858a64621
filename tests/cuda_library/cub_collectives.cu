// CUB's reductions, scans and sorts, for a warp, a block and a whole array.
#include <cassert>
#include <cub/cub.cuh>

constexpr int threads = 80;  // The last warp is not full.
constexpr int count = 150;

struct Larger {
  __device__ int operator()(int a, int b) const { return a < b ? b : a; }
};

struct RunningTotal {
  int total;

  __device__ int operator()(int added) {
    total += added;
    return total - added;
  }
};

__global__ void in_warps() {
  __shared__ cub::WarpReduce<int, 8>::TempStorage for_reduce[8];
  __shared__ cub::WarpScan<int>::TempStorage for_scan[2];
  const int rank = threadIdx.x;
  const int sum = cub::WarpReduce<int, 8>(for_reduce[rank / 8]).Sum(rank, 3);
  assert(rank % 8 != 0 || sum == 3 * rank + 3);
  int before = 0;
  int total = 0;
  cub::WarpScan<int>(for_scan[rank / 32]).ExclusiveSum(2, before, total);
  assert(before == rank % 32 * 2 && total == 64);

  using Sort = cub::BlockRadixSort<int, 64, 2, int>;
  __shared__ Sort::TempStorage for_sort;
  int keys[2] = {-rank, -rank};
  int values[2] = {2 * rank, 2 * rank + 1};
  Sort(for_sort).Sort(keys, values);
  assert(keys[0] == rank - 63 && values[1] == 127 - 2 * rank);
}

__global__ void in_block(const int* ones, int* out) {
  using Reduce = cub::BlockReduce<int, threads>;
  using Scan = cub::BlockScan<int, threads>;
  using Load = cub::BlockLoad<int, threads, 2>;
  using Store = cub::BlockStore<int, threads, 2>;
  __shared__ union {
    Reduce::TempStorage reduce;
    Scan::TempStorage scan;
    Load::TempStorage load;
    Store::TempStorage store;
  } storage;
  const int rank = threadIdx.x;
  const int largest = Reduce(storage.reduce).Reduce(rank, Larger(), 40);
  __syncthreads();
  int items[2];
  Load(storage.load).Load(ones, items, count, 0);
  __syncthreads();
  const int sum = Reduce(storage.reduce).Sum(items);
  assert(rank != 0 || (largest == 39 && sum == count));
  __syncthreads();
  int through = 0;
  int total = 0;
  Scan(storage.scan).InclusiveSum(rank, through, total);
  assert(through == rank * (rank + 1) / 2 && total == 3160);
  __syncthreads();
  RunningTotal running{100};
  Scan(storage.scan).ExclusiveSum(items, items, running);
  __syncthreads();
  Store(storage.store).Store(out, items, count);
}

/// Makes the two calls that CUB needs, of which the first asks how much scratch space to give.
template <class Call>
void run(Call call) {
  void* scratch = nullptr;
  std::size_t bytes = 0;
  call(scratch, bytes);
  cudaMalloc(&scratch, bytes);
  assert(call(scratch, bytes) == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess);
  cudaFree(scratch);
}

int main() {
  int* in = nullptr;
  float* keys = nullptr;
  cudaMallocManaged(&in, 2 * count * sizeof(int));
  cudaMallocManaged(&keys, 2 * count * sizeof(float));
  int* const out = in + count;
  for (int i = 0; i < count; ++i) in[i] = 1;
  in_warps<<<1, 64>>>();
  in_block<<<1, threads>>>(in, out);
  assert(cudaDeviceSynchronize() == cudaSuccess);
  for (int i = 0; i < count; ++i) assert(out[i] == 100 + i);

  run([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, in, in, count);
  });
  run([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, in, out, count);
  });
  assert(in[149] == 149 && out[0] == 11175);

  for (int i = 0; i < count; ++i) keys[i] = i % 3 - 1.5F;
  run([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairsDescending(scratch, bytes, keys, keys + count, in, out,
                                                     count);
  });
  for (int i = 0; i < count; ++i) assert(out[i] == i % 50 * 3 + 2 - i / 50);
  run([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, count, 1, 2);
  });
  assert(out[1] == 1 && out[2] == 4 && out[76] == 2);
  auto* const best = reinterpret_cast<cub::KeyValuePair<int, float>*>(out);
  run([&](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::ArgMax(scratch, bytes, keys, best, count);
  });
  assert(best->key == 2 && best->value == 0.5F);
  cudaFree(keys);
  cudaFree(in);
}
