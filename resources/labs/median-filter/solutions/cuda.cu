// A thread for each pixel finds the median bit by bit, from the top: a
// bit stays set if at most half of the window is darker. That needs no
// array, and all threads of a warp take the same steps.

constexpr int tile = 16;  // 256 threads, a usual block.

__device__ int inside(int at, int size) {
  return min(max(at, 0), size - 1);
}

__global__ void filter(const unsigned char* in, unsigned char* out,
                       int rows, int columns, int radius) {
  const int row = blockIdx.y * tile + threadIdx.y;
  const int column = blockIdx.x * tile + threadIdx.x;
  if (row >= rows || column >= columns) return;

  const int side = 2 * radius + 1;
  int median = 0;
  for (int bit = 128; bit > 0; bit /= 2) {
    int darker = 0;
    for (int y = row - radius; y <= row + radius; ++y) {
      const unsigned char* line = in + long{inside(y, rows)} * columns;
      for (int x = column - radius; x <= column + radius; ++x)
        if (line[inside(x, columns)] < median + bit) ++darker;
    }
    if (darker <= side * side / 2) median += bit;
  }
  out[long{row} * columns + column] = median;
}

void solve(const unsigned char* in, unsigned char* out, int rows,
           int columns, int radius) {
  const dim3 grid((columns + tile - 1) / tile,
                  (rows + tile - 1) / tile);
  filter<<<grid, dim3(tile, tile)>>>(in, out, rows, columns, radius);
}
