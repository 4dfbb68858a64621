// A static schedule gives each thread one stretch of numbers, but large
// numbers take more divisions: the last thread works while the others
// wait. Dynamic and guided ones deal out more as threads become free.

template <class Number>
bool has_divisor(Number candidate) {
  for (Number divisor = 2; divisor * divisor <= candidate; ++divisor) {
    if (candidate % divisor == 0) return true;
  }
  return false;
}

bool is_prime(long long candidate) {
  if (candidate >= 1LL << 31) return !has_divisor(candidate);
  // Division is faster in 32 bits.
  return candidate >= 2 && !has_divisor<unsigned>(candidate);
}

void solve(long long first, long long last, long long* count) {
  long long found = 0;
#pragma omp parallel for schedule(runtime) reduction(+ : found)
  for (long long candidate = first; candidate < last; ++candidate) {
    if (stopped()) continue;
    if (is_prime(candidate)) ++found;
  }
  *count += found;
}
