__device__ void add_block(long long mine, long long* sum) {
  __shared__ long long warps[32];
  for (int d = 16; d > 0; d /= 2) mine += __shfl_down_sync(0xffffffff, mine, d);
  if (threadIdx.x % 32 == 0) warps[threadIdx.x / 32] = mine;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int w = 1; w < blockDim.x / 32; w++) mine += warps[w];
    atomicAdd((unsigned long long*)sum, (unsigned long long)mine);
  }
}

__global__ void total(const int* values, long long n, long long* sum) {
  long long mine = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    mine += values[i];
  }
  add_block(mine, sum);
}

void solve(const int* values, long long n, long long* sum) {
  total<<<min((n + 511) / 512, 1056LL), 512>>>(values, n, sum);
}
