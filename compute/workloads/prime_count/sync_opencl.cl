// A launch only queues the kernel, and so would the copy of the answer.
// With CL_TRUE, the host waits for that copy before it reads the count:
//
//   clEnqueueNDRangeKernel(queue, solve, ...);
//   clEnqueueReadBuffer(queue, count, CL_TRUE, ...);

bool is_prime(long candidate) {
  if (candidate < 1L << 31) {  // Division is faster in 32 bits.
    for (uint divisor = 2; divisor * divisor <= candidate; ++divisor) {
      if ((uint)candidate % divisor == 0) return false;
    }
    return candidate >= 2;
  }
  for (long divisor = 2; divisor * divisor <= candidate; ++divisor) {
    if (candidate % divisor == 0) return false;
  }
  return true;
}

// OpenCL 1.2 has atomics for 32 bits only, so the count is two halves.
void count_one(global long* count) {
  global uint* halves = (global uint*)count;
  if (atomic_inc(&halves[0]) == UINT_MAX) atomic_inc(&halves[1]);
}

kernel void solve(long first, long last, global long* count) {
  const long candidate = first + get_global_id(0);
  if (candidate < last && is_prime(candidate)) count_one(count);
}
