// A mistake: the last divisor comes from floating point. A GPU's pow()
// may be off in its last digit, so the root of 9 can come out just
// under 3. Then the divisor 3 is never tried, and 9 counts as a prime.

template <class Number>
__device__ bool has_divisor(Number candidate) {
  const Number root = floor(pow(static_cast<double>(candidate), 0.5));
  for (Number divisor = 2; divisor <= root; ++divisor) {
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
  test<<<blocks, block>>>(first, last, count);
}
