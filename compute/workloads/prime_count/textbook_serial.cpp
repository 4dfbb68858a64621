// Trial division: try 2, 3, 4… up to the square root. Most candidates
// fall at once; nearly all the time goes to the primes, which must
// survive every division.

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
  for (long long candidate = first; candidate < last; ++candidate) {
    if (is_prime(candidate)) ++found;
  }
  *count += found;
}
