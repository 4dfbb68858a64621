__global__ void kernel(float a, const float* x, float* y, long long n) {
  // Do one thread's share of the work here.
}

// The pointers are on the GPU, and Speedlab does the copies.
void solve(float a, const float* x, float* y, long long n, dim3 block) {
  // Work out the grid, and launch: kernel<<<grid, block>>>(...);
}
