// Hillis and Steele's scan of one block.
#include "course.cuh"

__global__ void scan(int* data) {
  __shared__ int sums[256];
  const int t = threadIdx.x;
  sums[t] = data[t];
  for (int step = 1; step < 256; step *= 2) {
    __syncthreads();
    const int before = t >= step ? sums[t - step] : 0;
    __syncthreads();
    sums[t] += before;
  }
  data[t] = sums[t];
}

int main() {
  const std::vector<int> values = numbers<int>(256);
  int* d_data = to_device(values);
  scan<<<1, 256>>>(d_data);
  return verdict(to_host(d_data, 256)[255] == total(values));
}
