__constant__ int W[5] = {1, 4, 6, 4, 1};

__device__ int clamp_to(int v, int size) { return min(max(v, 0), size - 1); }

__global__ void blur(const unsigned char* in, unsigned char* out, int rows, int columns) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= columns) return;
  int y = blockIdx.y;
  int sum = 128;
  for (int i = 0; i < 5; i++) {
    for (int j = 0; j < 5; j++) {
      sum += W[i] * W[j] * in[clamp_to(y + i - 2, rows) * columns + clamp_to(x + j - 2, columns)];
    }
  }
  out[y * columns + x] = sum / 256;
}

void solve(const unsigned char* in, unsigned char* out, int rows, int columns) {
  blur<<<dim3((columns + 127) / 128, rows), 128>>>(in, out, rows, columns);
}
