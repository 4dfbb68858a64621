// One GPU thread for each cell of C: the two outer loops become the
// grid, and the inner one stays. Neighbouring threads read neighbouring
// cells of B, which the GPU fetches together. With n multiplications
// for each cell copied, the GPU earns its copies back.

__global__ void multiply(const int* a, const int* b, int* c, int rows,
                         int n) {
  const long row = blockIdx.y * blockDim.y + threadIdx.y;
  const long column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows || column >= n) return;

  int sum = 0;
  for (int k = 0; k < n; ++k) {  // A GPU counts faster in 32 bits.
    sum += a[row * n + k] * b[long{k} * n + column];
  }
  c[row * n + column] = sum;
}

void solve(const int* a, const int* b, int* c, int rows, int n,
           dim3 block) {
  const dim3 grid((n + block.x - 1) / block.x,
                  (rows + block.y - 1) / block.y);
  multiply<<<grid, block>>>(a, b, c, rows, n);
}
