__global__ void pay(const int* payments, int* balances, long long n,
                    long long* total) {
  const long long account = long{blockIdx.x} * blockDim.x + threadIdx.x;
  if (account >= n) return;
  balances[account] += payments[account];
  atomicAdd(reinterpret_cast<unsigned long long*>(total),
            balances[account]);
}

void solve(const int* payments, int* balances, long long n,
           long long* total, dim3 block) {
  const unsigned blocks = (n + block.x - 1) / block.x;
  pay<<<blocks, block>>>(payments, balances, n, total);
}
