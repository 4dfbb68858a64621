__global__ void add(const int* a, const int* b, int* c, int size) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += gridDim.x * blockDim.x) {
    c[i] = a[i] + b[i];
  }
}

void solve(const int* a, const int* b, int* c, int rows, int n) {
  add<<<1, 1024>>>(a, b, c, rows * n);
}
