__global__ void count(const unsigned char* bytes, long long n, unsigned* bins) {
  for (long long i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomicAdd(&bins[bytes[i]], 1);
  }
}

void solve(const unsigned char* bytes, long long n, unsigned* bins) {
  count<<<min((n + 255) / 256, 1024LL), 256>>>(bytes, n, bins);
}
