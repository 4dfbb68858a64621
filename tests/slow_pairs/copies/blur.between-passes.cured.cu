__constant__ int W[5] = {1, 4, 6, 4, 1};

__device__ int clamp_to(int v, int size) { return min(max(v, 0), size - 1); }

__global__ void across(const unsigned char* in, int* middle, int columns) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  if (x >= columns) return;
  int sum = 0;
  for (int j = 0; j < 5; j++) sum += W[j] * in[y * columns + clamp_to(x + j - 2, columns)];
  middle[y * columns + x] = sum;
}

__global__ void down(const int* middle, unsigned char* out, int rows, int columns) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  if (x >= columns) return;
  int sum = 128;
  for (int i = 0; i < 5; i++) sum += W[i] * middle[clamp_to(y + i - 2, rows) * columns + x];
  out[y * columns + x] = sum / 256;
}

void solve(const unsigned char* in, unsigned char* out, int rows, int columns) {
  size_t size = sizeof(int) * rows * columns;
  dim3 grid((columns + 255) / 256, rows);
  int* middle;
  cudaMalloc(&middle, size);
  across<<<grid, 256>>>(in, middle, columns);
  down<<<grid, 256>>>(middle, out, rows, columns);
  cudaFree(middle);
}
