// One thread for each byte, and an atomic in global memory. Threads
// that want the same bin wait for each other.

__global__ void count(const unsigned char* bytes, long long n,
                      unsigned* bins) {
  const long long i = long{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[bytes[i]], 1);
}

void solve(const unsigned char* bytes, long long n, unsigned* bins,
           dim3 block) {
  const unsigned blocks = (n + block.x - 1) / block.x;
  count<<<blocks, block>>>(bytes, n, bins);
}
