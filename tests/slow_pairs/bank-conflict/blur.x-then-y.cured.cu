__constant__ int W[5] = {1, 4, 6, 4, 1};

__device__ int clamp_to(int v, int size) { return min(max(v, 0), size - 1); }

__device__ int at(int x, int y) { return y * 32 + x; }

__global__ void blur(const unsigned char* in, unsigned char* out, int rows, int columns) {
  __shared__ int tile[32 * 32];
  int tx = threadIdx.x, ty = threadIdx.y;
  int x = blockIdx.x * 28 + tx - 2;
  int y = blockIdx.y * 28 + ty - 2;
  tile[at(tx, ty)] = in[clamp_to(y, rows) * columns + clamp_to(x, columns)];
  __syncthreads();
  if (tx < 2 || tx >= 30 || ty < 2 || ty >= 30 || x >= columns || y >= rows) return;
  int sum = 128;
  for (int i = 0; i < 5; i++) {
    for (int j = 0; j < 5; j++) sum += W[i] * W[j] * tile[at(tx + j - 2, ty + i - 2)];
  }
  out[y * columns + x] = sum / 256;
}

void solve(const unsigned char* in, unsigned char* out, int rows, int columns) {
  blur<<<dim3((columns + 27) / 28, (rows + 27) / 28), dim3(32, 32)>>>(in, out, rows, columns);
}
