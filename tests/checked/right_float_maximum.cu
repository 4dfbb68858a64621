// An atomic made of atomicCAS, and a flag that many threads raise.
#include "course.cuh"

__device__ void atomic_maximum(float* cell, float value) {
  int* bits = reinterpret_cast<int*>(cell);
  int seen = *bits;
  int assumed = 0;
  do {
    assumed = seen;
    seen = atomicCAS(bits, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
  } while (seen != assumed);
}

__global__ void search(const float* values, float* largest, int* has_seven) {
  const float value = values[blockIdx.x * blockDim.x + threadIdx.x];
  atomic_maximum(largest, value);
  if (value == 7) *has_seven = 1;
}

int main() {
  auto* d_largest = zeros<float>(1);
  auto* d_has_seven = zeros<int>(1);
  search<<<4, 64>>>(to_device(numbers<float>(256)), d_largest, d_has_seven);
  return verdict(to_host(d_largest, 1)[0] == 13 && to_host(d_has_seven, 1)[0] == 1);
}
