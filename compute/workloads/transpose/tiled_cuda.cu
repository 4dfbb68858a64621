// A block turns a tile in shared memory, so that both reads and writes
// go along rows. The trap: a tile's column lies in one bank, and a warp
// reads it in 32 passes.

constexpr int side = 32;
constexpr int band = 8;  // The block's rows. Each thread moves 4 cells.

__global__ void flip(const float* in, float* out, int rows,
                     int columns) {
  __shared__ float tile[side][side];
  const long top = blockIdx.y * side;
  const long left = blockIdx.x * side;
  const int x = threadIdx.x;
  for (int y = threadIdx.y; y < side; y += band) {
    if (top + y >= rows || left + x >= columns) break;
    tile[y][x] = in[(top + y) * columns + left + x];
  }
  __syncthreads();
  for (int y = threadIdx.y; y < side; y += band) {
    if (left + y >= columns || top + x >= rows) break;
    out[(left + y) * rows + top + x] = tile[x][y];
  }
}

void solve(const float* in, float* out, int rows, int columns) {
  const dim3 grid((columns + side - 1) / side,
                  (rows + side - 1) / side);
  flip<<<grid, dim3(side, band)>>>(in, out, rows, columns);
}
