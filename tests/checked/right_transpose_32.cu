// A transpose through a tile 32 wide.
#include "course.cuh"

__global__ void transpose(const float* in, float* out, int n) {
  __shared__ float tile[32][32];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  tile[y][x] = in[(blockIdx.y * 32 + y) * n + blockIdx.x * 32 + x];
  __syncthreads();
  out[(blockIdx.x * 32 + y) * n + blockIdx.y * 32 + x] = tile[x][y];
}

int main() {
  const int n = 64;
  const std::vector<float> in = numbers<float>(n * n);
  auto* d_out = zeros<float>(n * n);
  transpose<<<dim3(n / 32, n / 32), dim3(32, 32)>>>(to_device(in), d_out, n);
  return verdict(to_host(d_out, n * n)[40 * n + 3] == in[3 * n + 40]);
}
