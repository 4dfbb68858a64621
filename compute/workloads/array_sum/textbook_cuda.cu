// Each thread adds its value to the one total. The atomic makes that
// right, and makes every thread wait for all the others.

__global__ void add(const int* values, long long n,
                    unsigned long long* sum) {
  const long long i = long{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const long long own = values[i];
  atomicAdd(sum, own);
}

void solve(const int* values, long long n, long long* sum, dim3 block) {
  const unsigned blocks = (n + block.x - 1) / block.x;
  auto* total = reinterpret_cast<unsigned long long*>(sum);
  add<<<blocks, block>>>(values, n, total);
}
