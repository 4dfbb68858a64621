// All threads want the same weight at the same moment. Constant memory
// hands it to them without a load.

__constant__ int weights[5][5] = {{1, 4, 6, 4, 1},
                                  {4, 16, 24, 16, 4},
                                  {6, 24, 36, 24, 6},
                                  {4, 16, 24, 16, 4},
                                  {1, 4, 6, 4, 1}};

__global__ void blur(const unsigned char* in, unsigned char* out,
                     int rows, int columns) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows || column >= columns) return;

  int sum = 128;
  for (int i = 0; i < 5; ++i) {
    for (int j = 0; j < 5; ++j) {
      const int y = min(max(row + i - 2, 0), rows - 1);
      const int x = min(max(column + j - 2, 0), columns - 1);
      sum += weights[i][j] * in[y * columns + x];
    }
  }
  out[row * columns + column] = sum / 256;
}

void solve(const unsigned char* in, unsigned char* out, int rows,
           int columns, dim3 block) {
  const dim3 grid((columns + block.x - 1) / block.x,
                  (rows + block.y - 1) / block.y);
  blur<<<grid, block>>>(in, out, rows, columns);
}
