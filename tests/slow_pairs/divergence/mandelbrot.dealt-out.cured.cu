__device__ int escape(float cx, float cy, int limit) {
  float x = 0, y = 0;
  int count = 0;
  while (count < limit && x * x + y * y <= 4) {
    float t = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = t;
    count++;
  }
  return count;
}

__global__ void draw(int* counts, int rows, int columns, float left, float top, float step,
                     int limit) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= rows * columns) return;
  counts[i] = escape(left + (i % columns) * step, top + (i / columns) * step, limit);
}

void solve(int* counts, int rows, int columns, float left, float top, float step, int limit) {
  draw<<<(rows * columns + 63) / 64, 64>>>(counts, rows, columns, left, top, step, limit);
}
