// Each block counts many bytes in private bins, in shared memory, where
// atomics are quick. Then it adds those to the global ones.

constexpr int threads = 256;  // One for each bin.
constexpr int per_block = 64 * threads;

__global__ void count(const unsigned char* bytes, long long n,
                      unsigned* bins) {
  __shared__ unsigned own[threads];
  own[threadIdx.x] = 0;
  __syncthreads();
  const long long first = long{blockIdx.x} * per_block;
  for (int i = threadIdx.x; i < per_block; i += threads) {
    if (first + i < n) atomicAdd(&own[bytes[first + i]], 1);
  }
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

void solve(const unsigned char* bytes, long long n, unsigned* bins) {
  const unsigned blocks = (n + per_block - 1) / per_block;
  count<<<blocks, threads>>>(bytes, n, bins);
}
