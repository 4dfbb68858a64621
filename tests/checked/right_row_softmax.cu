// A block for each row, and butterflies of shuffles.
#include "course.cuh"

__global__ void softmax(float* rows) {
  float* row = rows + blockIdx.x * 32;
  const float own = __expf(row[threadIdx.x] / 4);
  float sum = own;
  for (int flip = 16; flip > 0; flip /= 2) sum += __shfl_xor_sync(0xffffffff, sum, flip);
  row[threadIdx.x] = __fdividef(own, sum);
}

int main() {
  float* d_rows = to_device(numbers<float>(8 * 32));
  softmax<<<8, 32>>>(d_rows);
  return verdict(fabsf(total(to_host(d_rows, 8 * 32)) - 8) < 1e-3F);
}
