__global__ void add(const int* values, long long n, unsigned long long* sum) {
  __shared__ unsigned long long total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  long long mine = 0;
  for (long long i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    mine += values[i];
  }
  for (int d = 16; d > 0; d /= 2) mine += __shfl_down_sync(0xffffffff, mine, d);
  if (threadIdx.x % 32 == 0) atomicAdd(&total, (unsigned long long)mine);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(sum, total);
}

void solve(const int* values, long long n, long long* sum) {
  add<<<min((n + 255) / 256, 1024LL), 256>>>(values, n, (unsigned long long*)sum);
}
