__global__ void count(const unsigned char* bytes, long long n, unsigned* bins) {
  __shared__ unsigned local[256];
  local[threadIdx.x] = 0;
  __syncthreads();
  for (long long i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomicAdd(&local[bytes[i]], 1);
  }
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
}

void solve(const unsigned char* bytes, long long n, unsigned* bins) {
  count<<<min((n + 255) / 256, 1024LL), 256>>>(bytes, n, bins);
}
