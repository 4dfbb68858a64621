// The trap: a warp's pixels lie far apart. Nearly every warp in the
// middle rows then has a black one, and the rest wait for it.

__device__ int steps_of(float cx, float cy, int limit) {
  float x = 0;
  float y = 0;
  int count = 0;
  for (; count < limit && x * x + y * y <= 4; ++count) {
    const float next_x = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next_x;
  }
  return count;
}

__global__ void draw(int* counts, int rows, int columns, float left,
                     float top, float step, int limit) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int column = threadIdx.x * gridDim.x + blockIdx.x;
  if (row >= rows || column >= columns) return;

  counts[row * columns + column] =
      steps_of(left + column * step, top + row * step, limit);
}

void solve(int* counts, int rows, int columns, float left, float top,
           float step, int limit, dim3 block) {
  const dim3 grid((columns + block.x - 1) / block.x,
                  (rows + block.y - 1) / block.y);
  draw<<<grid, block>>>(counts, rows, columns, left, top, step, limit);
}
