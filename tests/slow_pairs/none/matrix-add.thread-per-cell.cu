__global__ void add(const int* a, const int* b, int* c, int size) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < size) c[i] = a[i] + b[i];
}

void solve(const int* a, const int* b, int* c, int rows, int n) {
  add<<<(rows * n + 255) / 256, 256>>>(a, b, c, rows * n);
}
