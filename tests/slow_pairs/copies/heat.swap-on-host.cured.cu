__global__ void update(const float* now, float* next, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  int k = y * n + x;
  next[k] = (now[k - n] + now[k + n] + now[k - 1] + now[k + 1]) / 4;
}

void solve(float* plate, float* spare, int n, int steps) {
  size_t size = sizeof(float) * n * n;
  dim3 grid((n + 31) / 32, (n + 7) / 8);
  float* now = plate;
  float* next = spare;
  for (int s = 0; s < steps; s++) {
    update<<<grid, dim3(32, 8)>>>(now, next, n);
    float* t = now;
    now = next;
    next = t;
  }
  if (now != plate) cudaMemcpy(plate, now, size, cudaMemcpyDeviceToDevice);
}
