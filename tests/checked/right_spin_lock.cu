// One thread of each block takes a lock.
#include "course.cuh"

__global__ void add(int* lock, volatile int* sum) {
  if (threadIdx.x != 0) return;
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *sum = *sum + static_cast<int>(blockIdx.x);
  __threadfence();
  atomicExch(lock, 0);
}

int main() {
  auto* d_sum = zeros<int>(1);
  add<<<10, 64>>>(zeros<int>(1), d_sum);
  return verdict(to_host(d_sum, 1)[0] == 45);
}
