// Managed memory, a template and a grid-stride loop.
#include "course.cuh"

template <class T>
__global__ void saxpy(int n, T a, const T* __restrict__ x, T* y) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    y[i] = fmaf(a, x[i], y[i]);
  }
}

int main() {
  const int n = 1 << 13;
  float* x = nullptr;
  float* y = nullptr;
  cudaMallocManaged(&x, n * sizeof(float));
  cudaMallocManaged(&y, n * sizeof(float));
  for (int i = 0; i < n; i++) x[i] = y[i] = 1;
  saxpy<float><<<4, 128>>>(n, 2, x, y);
  cudaDeviceSynchronize();
  float error = 0;
  for (int i = 0; i < n; i++) error = fmaxf(error, fabsf(y[i] - 3));
  return verdict(error == 0);
}
