// The mask names lanes that have returned.
#include "course.cuh"

__device__ __forceinline__ int warp_sum(int value) {
#pragma unroll
  for (int offset = warpSize / 2; offset > 0; offset /= 2) {
    value += __shfl_down_sync(0xffffffff, value, offset);  // FAULT: barrier
  }
  return value;
}

__global__ void sum(const int* values, int* result, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const int own = warp_sum(values[i]);
  if (threadIdx.x % warpSize == 0) atomicAdd(result, own);
}

int main() {
  const int n = 1000;
  const std::vector<int> values = numbers<int>(n);
  auto* d_result = zeros<int>(1);
  sum<<<(n + 127) / 128, 128>>>(to_device(values), d_result, n);
  return verdict(to_host(d_result, 1)[0] == total(values));
}
