// A mistake: the square is kept in 32 bits, and wraps round. It is an
// easy one to make on a GPU, where blockIdx, blockDim and threadIdx are
// all 32 bits wide.

__global__ void test(long long first, long long last, long long target,
                     long long* count) {
  const long long i =
      first + long{blockIdx.x} * blockDim.x + threadIdx.x;
  const int square = i * i;
  if (i < last && square == target) {
    atomicAdd(reinterpret_cast<unsigned long long*>(count), 1);
  }
}

void solve(long long first, long long last, long long target,
           long long* count, dim3 block) {
  const unsigned blocks = (last - first + block.x - 1) / block.x;
  test<<<blocks, block>>>(first, last, target, count);
}
