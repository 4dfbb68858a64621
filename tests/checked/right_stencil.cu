// Constant weights, and a tile with its halo.
#include "course.cuh"

constexpr int radius = 2;
__constant__ float weights[2 * radius + 1];

__global__ void smooth(const float* in, float* out, int n) {
  __shared__ float line[128 + 2 * radius];
  const int t = threadIdx.x;
  const int i = blockIdx.x * 128 + t;
  line[t + radius] = in[i];
  if (t < radius) {
    line[t] = in[max(i - radius, 0)];
    line[t + 128 + radius] = in[min(i + 128, n - 1)];
  }
  __syncthreads();
  float sum = 0;
  for (int k = 0; k <= 2 * radius; ++k) sum += weights[k] * line[t + k];
  out[i] = sum;
}

int main() {
  const int n = 512;
  const float chosen[] = {1, 4, 6, 4, 1};
  CUDA_CHECK(cudaMemcpyToSymbol(weights, chosen, sizeof chosen));
  const std::vector<float> in = numbers<float>(n);
  auto* d_out = zeros<float>(n);
  smooth<<<n / 128, 128>>>(to_device(in), d_out, n);
  float wanted = 0;
  for (int k = 0; k < 5; ++k) wanted += chosen[k] * in[126 + k];
  return verdict(to_host(d_out, n)[128] == wanted);
}
