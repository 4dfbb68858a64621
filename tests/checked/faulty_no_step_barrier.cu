// The steps of the tree run into each other.
#include "course.cuh"

__global__ void sum(const int* values, int* result, int n) {
  extern __shared__ int partial[];
  const unsigned t = threadIdx.x;
  const int i = blockIdx.x * blockDim.x + t;
  partial[t] = i < n ? values[i] : 0;
  __syncthreads();
  for (unsigned s = blockDim.x / 2; s > 0; s >>= 1) {
    if (t < s) partial[t] += partial[t + s];  // FAULT: race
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
