// threadIdx.x runs down a column, which is right and slow.
#include "course.cuh"

#define TILE 16

__global__ void multiply(const float* a, const float* b, float* c, int n) {
  const int row = blockIdx.x * TILE + threadIdx.x;
  const int column = blockIdx.y * TILE + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

int main() {
  const int n = 64;
  const std::vector<float> a = numbers<float>(n * n);
  auto* d_c = zeros<float>(n * n);
  multiply<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(to_device(a), to_device(a), d_c, n);
  float corner = 0;
  for (int k = 0; k < n; ++k) corner += a[k] * a[k * n];
  return verdict(to_host(d_c, n * n)[0] == corner);
}
