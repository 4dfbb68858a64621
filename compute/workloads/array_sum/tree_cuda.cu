// A block adds its values in shared memory, half of them to the other
// half at each step. Only one atomic is left for 256 values.

constexpr int threads = 256;

__global__ void add(const int* values, long long n,
                    unsigned long long* sum) {
  __shared__ long long partial[threads];
  const unsigned t = threadIdx.x;
  const long long i = long{blockIdx.x} * threads + t;
  partial[t] = i < n ? values[i] : 0;
  for (unsigned half = threads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (t < half) partial[t] += partial[t + half];
  }
  if (t == 0) atomicAdd(sum, partial[0]);
}

void solve(const int* values, long long n, long long* sum) {
  const unsigned blocks = (n + threads - 1) / threads;
  auto* total = reinterpret_cast<unsigned long long*>(sum);
  add<<<blocks, threads>>>(values, n, total);
}
