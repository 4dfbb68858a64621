#define BLOCKS 1024

__global__ void histogram(const unsigned char* bytes, long long n, unsigned* bins) {
  __shared__ unsigned counts[256];
  counts[threadIdx.x] = 0;
  __syncthreads();
  long long i = blockIdx.x * blockDim.x + threadIdx.x;
  while (i < n) {
    atomicAdd(&counts[bytes[i]], 1);
    i += blockDim.x * gridDim.x;
  }
  __syncthreads();
  if (counts[threadIdx.x] > 0) atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

void solve(const unsigned char* bytes, long long n, unsigned* bins) {
  histogram<<<min((n + 255) / 256, (long long)BLOCKS), 256>>>(bytes, n, bins);
}
