// The next tile is stored while this one is read.
#include "course.cuh"

#define TILE 16

__global__ void multiply(const float* a, const float* b, float* c, int n) {
  __shared__ float tile_a[TILE][TILE];
  __shared__ float tile_b[TILE][TILE];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * TILE + y;
  const int column = blockIdx.x * TILE + x;
  float sum = 0;
  for (int first = 0; first < n; first += TILE) {
    tile_a[y][x] = a[row * n + first + x];
    tile_b[y][x] = b[(first + y) * n + column];  // WITH
    __syncthreads();
    for (int k = 0; k < TILE; ++k) sum += tile_a[y][k] * tile_b[k][x];  // FAULT: race
  }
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
