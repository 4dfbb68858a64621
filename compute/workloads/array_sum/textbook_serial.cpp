// One addition for every four bytes, so beyond the cache the time is
// the memory's. The total has 64 bits, since 32 would overflow.

void solve(const int* values, long long n, long long* sum) {
  long long total = 0;
  for (long long i = 0; i < n; ++i) {
    total += values[i];
  }
  *sum += total;
}
