// A warp for each row. Its threads read neighbouring entries, so the
// reads coalesce, and shuffles then add up their 32 sums.

constexpr int lanes = 32;
constexpr int rows_per_block = 8;  // 256 threads, a usual block.

__global__ void multiply(const int* first, const int* column,
                         const double* value, const double* x,
                         double* y, int rows) {
  const int row = blockIdx.x * rows_per_block + threadIdx.y;
  const int lane = threadIdx.x;
  if (row >= rows) return;

  double sum = 0;
  for (int entry = first[row] + lane; entry < first[row + 1];
       entry += lanes) {
    sum += value[entry] * x[column[entry]];
  }
  for (int gap = lanes / 2; gap > 0; gap /= 2)
    sum += __shfl_down_sync(0xffffffff, sum, gap);
  if (lane == 0) y[row] = sum;
}

void solve(const int* first, const int* column, const double* value,
           const double* x, double* y, int rows, int /*columns*/) {
  const int blocks = (rows + rows_per_block - 1) / rows_per_block;
  multiply<<<blocks, dim3(lanes, rows_per_block)>>>(first, column,
                                                    value, x, y, rows);
}
