__global__ void kernel(const int* first, const int* column,
                       const double* value, const double* x, double* y,
                       int rows, int columns) {
  // Do one thread's share of the work here.
}

// The pointers are on the GPU, and Speedlab does the copies.
void solve(const int* first, const int* column, const double* value,
           const double* x, double* y, int rows, int columns) {
  // Work out the grid, and launch: kernel<<<grid, block>>>(...);
}
