// A thread for each item. The copies take far longer than the kernel.

__global__ void saxpy(float a, const float* x, float* y, long long n) {
  const long long i = long{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

void solve(float a, const float* x, float* y, long long n, dim3 block) {
  const unsigned blocks = (n + block.x - 1) / block.x;
  saxpy<<<blocks, block>>>(a, x, y, n);
}
