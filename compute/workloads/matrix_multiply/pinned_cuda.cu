// The tiled kernel, unchanged. What differs is the host's memory,
// which is pinned once, before the copies, for each matrix:
//
//   cudaHostRegister(matrix, bytes, cudaHostRegisterDefault);
//
// The GPU then fetches it by itself. Ordinary memory may be paged out,
// so the driver first copies it into a pinned buffer, on one core.

template <int Depth>  // A constant, so that the inner loop unrolls.
__global__ void multiply(const int* a, const int* b, int* c, int rows,
                         int n) {
  const long row = blockIdx.y * blockDim.y + threadIdx.y;
  const long column = blockIdx.x * blockDim.x + threadIdx.x;
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  constexpr int longest_side = 1024 / Depth;  // Of a block.
  alignas(16) __shared__ int a_tile[longest_side][Depth];
  __shared__ int b_tile[Depth][longest_side];

  // Threads beyond the edge must stay: they fetch cells for the others.
  int sum = 0;
  for (int start = 0; start < n; start += Depth) {
    const bool in_a = row < rows && start + x < n;
    const bool in_b = start + y < n && column < n;
    const long b_row = start + y;
    if (x < Depth) a_tile[y][x] = in_a ? a[row * n + start + x] : 0;
    if (y < Depth) b_tile[y][x] = in_b ? b[b_row * n + column] : 0;
    __syncthreads();
    for (int k = 0; k < Depth; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  if (row < rows && column < n) c[row * n + column] = sum;
}

void solve(const int* a, const int* b, int* c, int rows, int n,
           dim3 block) {
  const dim3 grid((n + block.x - 1) / block.x,
                  (rows + block.y - 1) / block.y);
  // The deepest tiles that the block's shorter side fetches in one go.
  const unsigned side = block.x < block.y ? block.x : block.y;
  auto kernel = multiply<1>;
  if (side >= 2) kernel = multiply<2>;
  if (side >= 4) kernel = multiply<4>;
  if (side >= 8) kernel = multiply<8>;
  if (side >= 16) kernel = multiply<16>;
  if (side >= 32) kernel = multiply<32>;
  kernel<<<grid, block>>>(a, b, c, rows, n);
}
