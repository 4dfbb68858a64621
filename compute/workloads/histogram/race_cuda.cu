// A mistake: no atomicAdd. Thousands of threads load the same count at
// the same moment, and nearly all their updates are lost.

__global__ void count(const unsigned char* bytes, long long n,
                      unsigned* bins) {
  const long long i = long{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) ++bins[bytes[i]];
}

void solve(const unsigned char* bytes, long long n, unsigned* bins,
           dim3 block) {
  const unsigned blocks = (n + block.x - 1) / block.x;
  count<<<blocks, block>>>(bytes, n, bins);
}
