// Doubles and float4s in shared memory, in several patterns.
#include "course.cuh"

__global__ void stir(double* sums, float4* fours) {
  __shared__ double pairs[128];
  __shared__ float4 quads[64];
  const unsigned t = threadIdx.x;
  pairs[t] = t;
  pairs[t + 64] = 1;
  quads[t] = fours[t];
  __syncthreads();
  double sum = pairs[63 - t];
  sum += pairs[2 * t];
  sum += pairs[t / 2];
  sum += pairs[t % 16];
  sum += pairs[blockIdx.x];
  sum += pairs[t % 2 * 16];
  sums[t] = sum;
  fours[t] = quads[63 - t];
  fours[t + 64] = quads[t / 2];
  fours[t + 128] = quads[t % 8];
  fours[t + 192] = quads[blockIdx.x + 1];
  fours[t + 256] = quads[2 * t % 64];
}

int main() {
  auto* d_sums = zeros<double>(64);
  stir<<<1, 64>>>(d_sums, reinterpret_cast<float4*>(zeros<float>(4 * 320)));
  return verdict(to_host(d_sums, 64)[0] == 63);
}
