__global__ void kernel(const float* position, const float* mass,
                       float* acceleration, int n, float softening) {
  // Do one thread's share of the work here.
}

// The pointers are on the GPU, and Speedlab does the copies.
void solve(const float* position, const float* mass,
           float* acceleration, int n, float softening, dim3 block) {
  // Work out the grid, and launch: kernel<<<grid, block>>>(...);
}
