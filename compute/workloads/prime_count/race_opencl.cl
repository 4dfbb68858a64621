// A mistake: all work-items add to one counter, with no atomic. Many of
// them load the same value at the same moment, and all store the same
// sum, so primes are lost.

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

kernel void solve(long first, long last, global long* count) {
  const long candidate = first + get_global_id(0);
  if (candidate < last && is_prime(candidate)) ++*count;
}
