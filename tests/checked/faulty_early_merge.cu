// The bins are merged while others still count.
#include "course.cuh"

__global__ void count(const unsigned char* bytes, int n, unsigned* bins) {
  __shared__ unsigned own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomicAdd(&own[bytes[i]], 1);  // WITH
  }
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);  // FAULT: race
}

int main() {
  const int n = 4096;
  unsigned* d_bins = nullptr;
  CUDA_CHECK(cudaMalloc(&d_bins, 256 * sizeof(unsigned)));
  CUDA_CHECK(cudaMemset(d_bins, 0, 256 * sizeof(unsigned)));
  count<<<4, 256>>>(to_device(numbers<unsigned char>(n)), n, d_bins);
  CUDA_CHECK(cudaGetLastError());
  return verdict(total(to_host(d_bins, 256)) == n);
}
