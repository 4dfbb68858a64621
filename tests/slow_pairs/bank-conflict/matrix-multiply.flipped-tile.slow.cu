#define T 32

__global__ void multiply(const int* a, const int* b, int* c, int rows, int n) {
  __shared__ int as[T][T];
  __shared__ int bs[T][T];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * T + ty;
  int col = blockIdx.x * T + tx;
  int sum = 0;
  for (int t = 0; t < n; t += T) {
    as[ty][tx] = row < rows && t + tx < n ? a[row * n + t + tx] : 0;
    bs[tx][ty] = col < n && t + ty < n ? b[(t + ty) * n + col] : 0;
    __syncthreads();
    for (int k = 0; k < T; k++) sum += as[ty][k] * bs[tx][k];
    __syncthreads();
  }
  if (row < rows && col < n) c[row * n + col] = sum;
}

void solve(const int* a, const int* b, int* c, int rows, int n) {
  multiply<<<dim3((n + T - 1) / T, (rows + T - 1) / T), dim3(T, T)>>>(a, b, c, rows, n);
}
