// One thread for each cell. A warp's reads lie side by side, but its
// writes go down a column, each to a sector of its own.

__global__ void flip(const float* in, float* out, int rows,
                     int columns) {
  const long row = blockIdx.y * blockDim.y + threadIdx.y;
  const long column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows || column >= columns) return;

  out[column * rows + row] = in[row * columns + column];
}

void solve(const float* in, float* out, int rows, int columns,
           dim3 block) {
  const dim3 grid((columns + block.x - 1) / block.x,
                  (rows + block.y - 1) / block.y);
  flip<<<grid, block>>>(in, out, rows, columns);
}
