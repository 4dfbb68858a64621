// One GPU thread for each candidate: the loop is gone, and its counter
// comes from the thread's position. Each thread does so little that
// starting threads is most of the time.

__global__ void test(long long first, long long last, long long target,
                     long long* count) {
  const long long i =
      first + long{blockIdx.x} * blockDim.x + threadIdx.x;
  const long long square = i * i;
  if (i < last && square == target) {
    atomicAdd(reinterpret_cast<unsigned long long*>(count), 1);
  }
}

void solve(long long first, long long last, long long target,
           long long* count, dim3 block) {
  const unsigned blocks = (last - first + block.x - 1) / block.x;
  test<<<blocks, block>>>(first, last, target, count);
}
