// The last block to finish adds the sums of all, after a fence.
#include "course.cuh"

__device__ unsigned finished = 0;
__device__ int answer;

__global__ void sum(const int* values, volatile int* partial) {
  __shared__ int own;
  __shared__ bool is_last;
  if (threadIdx.x == 0) own = 0;
  __syncthreads();
  atomicAdd(&own, values[blockIdx.x * blockDim.x + threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = own;
    __threadfence();
    is_last = atomicInc(&finished, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (is_last && threadIdx.x < gridDim.x) atomicAdd(&answer, partial[threadIdx.x]);
}

int main() {
  const std::vector<int> values = numbers<int>(1024);
  sum<<<8, 128>>>(to_device(values), zeros<int>(8));
  int result = 0;
  CUDA_CHECK(cudaMemcpyFromSymbol(&result, answer, sizeof result));
  return verdict(result == total(values));
}
