// Each sum needs the one before it, so this loop cannot simply be
// shared out.

void solve(const unsigned* values, unsigned* sums, long long n) {
  unsigned sum = 0;
  for (long long i = 0; i < n; ++i) {
    sum += values[i];
    sums[i] = sum;
  }
}
