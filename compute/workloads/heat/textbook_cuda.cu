// A launch for each step, since blocks cannot wait for each other. The
// plate stays on the GPU from the first step to the last.

__global__ void spread(const float* old, float* next, int n) {
  const long row = blockIdx.y * blockDim.y + threadIdx.y;
  const long column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < 1 || row >= n - 1 || column < 1 || column >= n - 1) return;

  const long i = row * n + column;
  next[i] = (old[i - n] + old[i + n] + old[i - 1] + old[i + 1]) / 4;
}

void solve(float* plate, float* spare, int n, int steps, dim3 block) {
  const dim3 grid((n + block.x - 1) / block.x,
                  (n + block.y - 1) / block.y);
  const size_t bytes = sizeof(float) * n * n;
  for (int step = 0; step < steps; ++step) {
    const float* old = step % 2 == 0 ? plate : spare;
    float* next = step % 2 == 0 ? spare : plate;
    spread<<<grid, block>>>(old, next, n);
  }
  if (steps % 2 == 0) return;
  cudaMemcpyAsync(plate, spare, bytes, cudaMemcpyDeviceToDevice);
}
