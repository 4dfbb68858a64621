// The tree whose threads are ever further apart, and so share banks.
#include "course.cuh"

__global__ void sum(const int* values, int* result, int n) {
  extern __shared__ int partial[];
  const unsigned t = threadIdx.x;
  const int i = blockIdx.x * blockDim.x + t;
  partial[t] = i < n ? values[i] : 0;
  __syncthreads();
  for (unsigned s = 1; s < blockDim.x; s *= 2) {
    const unsigned index = 2 * s * t;
    if (index < blockDim.x) partial[index] += partial[index + s];
    __syncthreads();
  }
  if (t == 0) atomicAdd(result, partial[0]);
}

int main() {
  const int n = 2000;
  const std::vector<int> values = numbers<int>(n);
  auto* d_result = zeros<int>(1);
  sum<<<(n + 255) / 256, 256, 256 * sizeof(int)>>>(to_device(values), d_result, n);
  return verdict(to_host(d_result, 1)[0] == total(values));
}
