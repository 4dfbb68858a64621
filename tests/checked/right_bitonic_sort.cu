// Sorts a block in shared memory.
#include "course.cuh"

__global__ void sort(int* data) {
  __shared__ int keys[128];
  const unsigned t = threadIdx.x;
  keys[t] = data[t];
  __syncthreads();
  for (unsigned run = 2; run <= 128; run *= 2) {
    for (unsigned step = run / 2; step > 0; step /= 2) {
      const int own = keys[t];
      const int other = keys[t ^ step];
      __syncthreads();
      keys[t] = ((t & run) == 0) == ((t & step) == 0) ? min(own, other) : max(own, other);
      __syncthreads();
    }
  }
  data[t] = keys[t];
}

int main() {
  int* d_data = to_device(numbers<int>(128));
  sort<<<1, 128>>>(d_data);
  const std::vector<int> sorted = to_host(d_data, 128);
  bool rises = true;
  for (int i = 1; i < 128; ++i) rises = rises && sorted[i - 1] <= sorted[i];
  return verdict(rises);
}
