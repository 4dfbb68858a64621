// A mistake: all threads count in the same bins. Two that load one
// count store the same sum, and an update is lost.

void solve(const unsigned char* bytes, long long n, unsigned* bins) {
#pragma omp parallel for
  for (long long i = 0; i < n; ++i) {
    ++bins[bytes[i]];
  }
}
