const int EACH = 64;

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
  long long start = (long long)blockIdx.x * blockDim.x * EACH;
  long long mine = 0;
  for (int k = 0; k < EACH; k++) {
    long long i = start + threadIdx.x * EACH + k;
    if (i < n) mine += values[i];
  }
  add_block(mine, sum);
}

void solve(const int* values, long long n, long long* sum) {
  total<<<(n + 256 * EACH - 1) / (256 * EACH), 256>>>(values, n, sum);
}
