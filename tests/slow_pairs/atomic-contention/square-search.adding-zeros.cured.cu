__global__ void search(long long first, long long last, long long target,
                       unsigned long long* count) {
  long long i = first + (long long)blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= last) return;
  if (i * i == target) atomicAdd(count, 1ULL);
}

void solve(long long first, long long last, long long target, long long* count) {
  if (last <= first) return;
  search<<<(last - first + 255) / 256, 256>>>(first, last, target, (unsigned long long*)count);
}
