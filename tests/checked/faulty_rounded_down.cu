// The grid misses the last items.
#include "course.cuh"

__global__ void add(const float* a, const float* b, float* c, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

int main() {
  const int n = 1000;
  const size_t bytes = n * sizeof(float);
  static float a[n];
  static float c[n];
  for (int i = 0; i < n; i++) a[i] = 0.5F * i;
  float* d_a = nullptr;
  float* d_c = nullptr;
  cudaMalloc(reinterpret_cast<void**>(&d_a), bytes);
  cudaMalloc(reinterpret_cast<void**>(&d_c), bytes);
  cudaMemcpy(d_a, a, bytes, cudaMemcpyHostToDevice);
  add<<<n / 256, 256>>>(d_a, d_a, d_c, n);
  cudaMemcpy(c, d_c, bytes, cudaMemcpyDeviceToHost);  // FAULT: uninitialised
  cudaFree(d_a);
  cudaFree(d_c);
  return verdict(c[n - 1] == n - 1);
}
