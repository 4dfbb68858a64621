__global__ void kernel(const unsigned char* in, unsigned char* out,
                       int rows, int columns, int radius) {
  // Do one thread's share of the work here.
}

// The pointers are on the GPU, and Speedlab does the copies.
void solve(const unsigned char* in, unsigned char* out, int rows,
           int columns, int radius) {
  // Work out the grid, and launch: kernel<<<grid, block>>>(...);
}
