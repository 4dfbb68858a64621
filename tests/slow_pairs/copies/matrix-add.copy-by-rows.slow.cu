#include <cstdlib>

__global__ void add_to(int* c, const int* b, int size) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < size) c[i] += b[i];
}

void solve(const int* a, const int* b, int* c, int rows, int n) {
  int* line = (int*)malloc(sizeof(int) * n);
  for (int row = 0; row < rows; row++) {
    cudaMemcpy(line, a + row * n, sizeof(int) * n, cudaMemcpyDeviceToHost);
    cudaMemcpy(c + row * n, line, sizeof(int) * n, cudaMemcpyHostToDevice);
  }
  free(line);
  add_to<<<(rows * n + 255) / 256, 256>>>(c, b, rows * n);
}
