// Each thread sums a row of its own length, so a warp thins out.
#include "course.cuh"

__global__ void sum_rows(const int* values, int* sums) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  int sum = 0;
#pragma unroll 1
  for (int k = 0; k <= row % 24; ++k) {
    if ((row + k) % 3 != 0) sum += values[k * 128 + row];
  }
  sums[row] = sum;
}

int main() {
  const std::vector<int> values = numbers<int>(24 * 128);
  auto* d_sums = zeros<int>(128);
  sum_rows<<<2, 64>>>(to_device(values), d_sums);
  return verdict(to_host(d_sums, 128)[1] == values[1] + values[129]);
}
