// A fixed grid strides through the strips. Each block adds its threads'
// sums in shared memory, so that few additions meet at the total.

__global__ void integrate(long long n, double* pi) {
  __shared__ double of_block;
  if (threadIdx.x == 0) of_block = 0;
  __syncthreads();

  const double width = 1.0 / n;
  const long long stride = long{gridDim.x} * blockDim.x;
  double sum = 0;
  for (long long strip = blockIdx.x * blockDim.x + threadIdx.x;
       strip < n; strip += stride) {
    const double x = (strip + 0.5) * width;
    sum += 4 / (1 + x * x);
  }
  atomicAdd(&of_block, sum);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(pi, of_block * width);
}

void solve(long long n, double* pi, dim3 block) {
  integrate<<<1024, block>>>(n, pi);
}
