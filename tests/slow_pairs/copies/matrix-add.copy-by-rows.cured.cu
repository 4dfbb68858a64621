__global__ void add_to(int* c, const int* b, int size) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < size) c[i] += b[i];
}

void solve(const int* a, const int* b, int* c, int rows, int n) {
  cudaMemcpy(c, a, sizeof(int) * rows * n, cudaMemcpyDeviceToDevice);
  add_to<<<(rows * n + 255) / 256, 256>>>(c, b, rows * n);
}
