// All threads count in the same bins, with atomics. The bins' cache
// lines travel from core to core.

void solve(const unsigned char* bytes, long long n, unsigned* bins) {
#pragma omp parallel for
  for (long long i = 0; i < n; ++i) {
#pragma omp atomic
    ++bins[bytes[i]];
  }
}
