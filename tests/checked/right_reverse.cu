// Reverses an array through shared memory, with a launch in a macro.
#include "course.cuh"

#define LAUNCH(kernel, threads, ...) kernel<<<1, threads, (threads) * sizeof(int)>>>(__VA_ARGS__)

extern __shared__ int staging[];

__global__ void reverse(int* data, int n) {
  const int t = threadIdx.x;
  staging[t] = data[t];
  __syncthreads();
  data[t] = staging[n - 1 - t];
}

int main() {
  const std::vector<int> values = numbers<int>(100);
  int* d_data = to_device(values);
  LAUNCH(reverse, 100, d_data, 100);
  return verdict(to_host(d_data, 100)[0] == values[99]);
}
