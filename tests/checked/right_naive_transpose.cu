// Reads rows and writes columns.
#include "course.cuh"

__global__ void transpose(const float* in, float* out, int n) {
  const int column = blockIdx.x * 32 + threadIdx.x;
  const int row = blockIdx.y * 32 + threadIdx.y;
  const float value = in[row * n + column];
  out[column * n + row] = value;
}

int main() {
  const int n = 64;
  const std::vector<float> in = numbers<float>(n * n);
  auto* d_out = zeros<float>(n * n);
  transpose<<<dim3(n / 32, n / 32), dim3(32, 32)>>>(to_device(in), d_out, n);
  return verdict(to_host(d_out, n * n)[40 * n + 3] == in[3 * n + 40]);
}
