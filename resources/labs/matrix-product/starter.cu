__global__ void kernel(const float* a, const float* b, float* c,
                       int rows, int inner, int columns) {
  // Do one thread's share of the work here.
}

// The pointers are on the GPU, and Speedlab does the copies.
void solve(const float* a, const float* b, float* c, int rows,
           int inner, int columns) {
  // Work out the grid, and launch: kernel<<<grid, block>>>(...);
}
