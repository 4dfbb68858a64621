// The pointers are on the GPU, and Speedlab does the copies.
__global__ void kernel(const float* table, int* found, int rows, int columns) {
  // Do one thread's share of the work here. Its number is
  // blockIdx.x * blockDim.x + threadIdx.x.
}

void least(const float* table, int* found, int rows, int columns, dim3 block) {
  const unsigned threads = block.x * block.y;
  const unsigned blocks = (rows + threads - 1) / threads;
  kernel<<<blocks, threads>>>(table, found, rows, columns);
}
