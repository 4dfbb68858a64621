__global__ void kernel(long long n, double* pi) {
  // Do one thread's share of the work here.
}

// The pointers are on the GPU, and Speedlab does the copies.
void solve(long long n, double* pi, dim3 block) {
  // Work out the grid, and launch: kernel<<<grid, block>>>(...);
}
