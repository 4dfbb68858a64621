__global__ void add(const int* values, long long n, unsigned long long* sum) {
  __shared__ unsigned long long total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  for (long long i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomicAdd(&total, (unsigned long long)values[i]);
  }
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(sum, total);
}

void solve(const int* values, long long n, long long* sum) {
  add<<<min((n + 255) / 256, 1024LL), 256>>>(values, n, (unsigned long long*)sum);
}
