// The textbook kernel, unchanged. What differs is the host's memory,
// which is pinned once, before the copies, for each matrix:
//
//   cudaHostRegister(matrix, bytes, cudaHostRegisterDefault);
//
// The GPU then fetches it by itself. Ordinary memory may be paged out,
// so the driver first copies it into a pinned buffer, on one core.

__global__ void add(const int* a, const int* b, int* c, int rows,
                    int n) {
  const long row = blockIdx.y * blockDim.y + threadIdx.y;
  const long column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows || column >= n) return;

  c[row * n + column] = a[row * n + column] + b[row * n + column];
}

void solve(const int* a, const int* b, int* c, int rows, int n,
           dim3 block) {
  const dim3 grid((n + block.x - 1) / block.x,
                  (rows + block.y - 1) / block.y);
  add<<<grid, block>>>(a, b, c, rows, n);
}
