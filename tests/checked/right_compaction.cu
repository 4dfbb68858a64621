// Votes find each kept value its place. The end of the output stays unset.
#include "course.cuh"

__global__ void keep_odd(const int* values, int* kept, int* count) {
  const int value = values[blockIdx.x * blockDim.x + threadIdx.x];
  const unsigned lane = threadIdx.x % 32;
  const unsigned odd = __ballot_sync(0xffffffff, value % 2);
  int first = 0;
  if (lane == 0) first = atomicAdd(count, __popc(odd));
  first = __shfl_sync(0xffffffff, first, 0);
  if (value % 2 == 1) kept[first + __popc(odd & ((1U << lane) - 1))] = value;
  if (__syncthreads_and(value > 0 ? 1 : 0) == 0) printf("Block %d has a zero.\n", blockIdx.x);
}

int main() {
  int* d_kept = nullptr;
  CUDA_CHECK(cudaMalloc(&d_kept, 32 * sizeof(int)));
  auto* d_count = zeros<int>(1);
  const std::vector<int> values = numbers<int>(32);
  keep_odd<<<1, 32>>>(to_device(values), d_kept, d_count);
  int wanted = 0;
  for (const int value : values) wanted += value % 2 * value;
  return verdict(total(to_host(d_kept, to_host(d_count, 1)[0])) == wanted);
}
