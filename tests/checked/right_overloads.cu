// Overloaded kernels, a managed variable and a function for both sides.
#include "course.cuh"

__managed__ int calls = 0;

__host__ __device__ inline int square(int x) { return x * x; }

__global__ void fill(int* out) { out[threadIdx.x] = square(static_cast<int>(threadIdx.x)); }

__global__ void fill(double* out, double value = 2) {
  out[threadIdx.x] = pow(value, 3);
  atomicAdd(&calls, 1);
}

int main() {
  auto* d_squares = zeros<int>(48);
  auto* d_cubes = zeros<double>(48);
  fill<<<1, 48>>>(d_squares);
  fill<<<1, 48>>>(d_cubes);
  cudaDeviceSynchronize();
  return verdict(calls == 48 && to_host(d_squares, 48)[7] == square(7));
}
