// A block loads its pixels into shared memory once, with a halo of two
// that belongs to its neighbours.

constexpr int side = 16;

__constant__ int weights[5][5] = {{1, 4, 6, 4, 1},
                                  {4, 16, 24, 16, 4},
                                  {6, 24, 36, 24, 6},
                                  {4, 16, 24, 16, 4},
                                  {1, 4, 6, 4, 1}};

__global__ void blur(const unsigned char* in, unsigned char* out,
                     int rows, int columns) {
  __shared__ unsigned char tile[side + 4][side + 4];
  const int top = blockIdx.y * side;
  const int left = blockIdx.x * side;
  for (int i = threadIdx.y; i < side + 4; i += side) {
    for (int j = threadIdx.x; j < side + 4; j += side) {
      const int y = min(max(top + i - 2, 0), rows - 1);
      const int x = min(max(left + j - 2, 0), columns - 1);
      tile[i][j] = in[y * columns + x];
    }
  }
  __syncthreads();
  const int row = top + threadIdx.y;
  const int column = left + threadIdx.x;
  if (row >= rows || column >= columns) return;

  int sum = 128;
  for (int i = 0; i < 5; ++i) {
    for (int j = 0; j < 5; ++j) {
      sum += weights[i][j] * tile[threadIdx.y + i][threadIdx.x + j];
    }
  }
  out[row * columns + column] = sum / 256;
}

void solve(const unsigned char* in, unsigned char* out, int rows,
           int columns) {
  const dim3 grid((columns + side - 1) / side,
                  (rows + side - 1) / side);
  blur<<<grid, dim3(side, side)>>>(in, out, rows, columns);
}
