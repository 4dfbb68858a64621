// The lanes of a warp read each other's registers, which needs neither
// shared memory nor a barrier. One barrier joins the warps.

constexpr int threads = 256;

__global__ void add(const int* values, long long n,
                    unsigned long long* sum) {
  __shared__ long long partial[threads / 32];
  const unsigned t = threadIdx.x;
  const long long i = long{blockIdx.x} * threads + t;
  long long own = i < n ? values[i] : 0;
  for (unsigned half = 16; half > 0; half /= 2) {
    own += __shfl_down_sync(0xffffffff, own, half);
  }
  if (t % 32 == 0) partial[t / 32] = own;
  __syncthreads();
  if (t > 0) return;
  for (int warp = 1; warp < threads / 32; ++warp) own += partial[warp];
  atomicAdd(sum, own);
}

void solve(const int* values, long long n, long long* sum) {
  const unsigned blocks = (n + threads - 1) / threads;
  auto* total = reinterpret_cast<unsigned long long*>(sum);
  add<<<blocks, threads>>>(values, n, total);
}
