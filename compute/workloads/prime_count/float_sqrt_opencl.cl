// A mistake: the last divisor comes from floating point. OpenCL lets
// pow() be off in its last digits, so the root of 9 can come out just
// under 3. Then the divisor 3 is never tried, and 9 counts as a prime.

bool is_prime(long candidate) {
  const uint root = floor(pow((float)candidate, 0.5f));
  for (uint divisor = 2; divisor <= root; ++divisor) {
    if (candidate % divisor == 0) return false;
  }
  return candidate >= 2;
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
