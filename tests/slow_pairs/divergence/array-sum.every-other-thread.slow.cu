__global__ void reduce(const int* values, long long n, long long* sum) {
  __shared__ long long part[512];
  unsigned t = threadIdx.x;
  long long i = (long long)blockIdx.x * blockDim.x + t;
  part[t] = i < n ? values[i] : 0;
  __syncthreads();
  for (unsigned s = 1; s < blockDim.x; s *= 2) {
    if (t % (2 * s) == 0) part[t] += part[t + s];
    __syncthreads();
  }
  if (t == 0) atomicAdd((unsigned long long*)sum, (unsigned long long)part[0]);
}

void solve(const int* values, long long n, long long* sum) {
  reduce<<<(n + 511) / 512, 512>>>(values, n, sum);
}
