// The kernel runs in a stream of its own, which a copy in another
// stream does not wait for. A launch only queues the kernel, so the
// host waits for that stream before anyone reads the answer.

template <class Number>
__device__ bool has_divisor(Number candidate) {
  for (Number divisor = 2; divisor * divisor <= candidate; ++divisor) {
    if (candidate % divisor == 0) return true;
  }
  return false;
}

__device__ bool is_prime(long long candidate) {
  if (candidate >= 1LL << 31) return !has_divisor(candidate);
  // Division is faster in 32 bits.
  return candidate >= 2 && !has_divisor<unsigned>(candidate);
}

__global__ void test(long long first, long long last,
                     long long* count) {
  const long long candidate =
      first + long{blockIdx.x} * blockDim.x + threadIdx.x;
  if (candidate < last && is_prime(candidate)) {
    atomicAdd(reinterpret_cast<unsigned long long*>(count), 1);
  }
}

void solve(long long first, long long last, long long* count,
           dim3 block) {
  const unsigned blocks = (last - first + block.x - 1) / block.x;
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  test<<<blocks, block, 0, stream>>>(first, last, count);
  cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
}
