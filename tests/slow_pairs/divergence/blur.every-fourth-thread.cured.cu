__constant__ int W[5] = {1, 4, 6, 4, 1};

__device__ int clamp_to(int v, int size) { return min(max(v, 0), size - 1); }

__global__ void blur(const unsigned char* in, unsigned char* out, int rows, int columns) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  int x = id % columns, top = id / columns * 4;
  for (int y = top; y < top + 4 && y < rows; y++) {
    int sum = 128;
    for (int i = 0; i < 5; i++) {
      for (int j = 0; j < 5; j++) {
        sum += W[i] * W[j] * in[clamp_to(y + i - 2, rows) * columns + clamp_to(x + j - 2, columns)];
      }
    }
    out[y * columns + x] = sum / 256;
  }
}

void solve(const unsigned char* in, unsigned char* out, int rows, int columns) {
  int threads = (rows + 3) / 4 * columns;
  blur<<<(threads + 255) / 256, 256>>>(in, out, rows, columns);
}
