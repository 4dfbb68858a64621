__global__ void flip(const float* in, float* out, int rows, int columns) {
  int x = blockIdx.x * 32 + threadIdx.x;
  for (int j = threadIdx.y; j < 32; j += 8) {
    int y = blockIdx.y * 32 + j;
    if (x < columns && y < rows) out[x * rows + y] = in[y * columns + x];
  }
}

void solve(const float* in, float* out, int rows, int columns) {
  flip<<<dim3((columns + 31) / 32, (rows + 31) / 32), dim3(32, 8)>>>(in, out, rows, columns);
}
