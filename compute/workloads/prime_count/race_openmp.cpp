// A mistake: all threads add to one counter. Adding is load, add and
// store, and a store undoes what others added since that load. The
// compiler may even load once before the loop, and store once after it.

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
#pragma omp parallel for schedule(runtime)
  for (long long candidate = first; candidate < last; ++candidate) {
    if (is_prime(candidate)) ++found;
  }
  *count += found;
}
