// A mistake: one array. A thread gets a neighbour's old value or its
// new one, whichever block happens to run first.

__global__ void spread(const float* old, float* next, int n) {
  const long row = blockIdx.y * blockDim.y + threadIdx.y;
  const long column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < 1 || row >= n - 1 || column < 1 || column >= n - 1) return;

  const long i = row * n + column;
  next[i] = (old[i - n] + old[i + n] + old[i - 1] + old[i + 1]) / 4;
}

void solve(float* plate, float* /*spare*/, int n, int steps,
           dim3 block) {
  const dim3 grid((n + block.x - 1) / block.x,
                  (n + block.y - 1) / block.y);
  for (int step = 0; step < steps; ++step) {
    spread<<<grid, block>>>(plate, plate, n);
  }
}
