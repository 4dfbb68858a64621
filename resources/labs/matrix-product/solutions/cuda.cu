// A block computes one tile of c. It brings tiles of a and b into
// shared memory, where each number serves a whole row or column of
// threads. Zeros stand in for what lies beyond an edge.

constexpr int tile = 16;  // 256 threads, a usual block.

__global__ void multiply(const float* a, const float* b, float* c,
                         int rows, int inner, int columns) {
  __shared__ float of_a[tile][tile];
  __shared__ float of_b[tile][tile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const long row = blockIdx.y * tile + y;
  const long column = blockIdx.x * tile + x;

  float sum = 0;
  for (long first = 0; first < inner; first += tile) {
    const bool is_in_a = row < rows && first + x < inner;
    const bool is_in_b = first + y < inner && column < columns;
    of_a[y][x] = is_in_a ? a[row * inner + first + x] : 0;
    of_b[y][x] = is_in_b ? b[(first + y) * columns + column] : 0;
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += of_a[y][k] * of_b[k][x];
    __syncthreads();
  }
  if (row < rows && column < columns) c[row * columns + column] = sum;
}

void solve(const float* a, const float* b, float* c, int rows,
           int inner, int columns) {
  const dim3 grid((columns + tile - 1) / tile,
                  (rows + tile - 1) / tile);
  multiply<<<grid, dim3(tile, tile)>>>(a, b, c, rows, inner, columns);
}
