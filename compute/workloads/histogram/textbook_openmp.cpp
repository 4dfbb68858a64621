// A reduction gives each thread private bins, and adds those up once,
// at the end.

void solve(const unsigned char* bytes, long long n, unsigned* bins) {
#pragma omp parallel for reduction(+ : bins[ : 256])
  for (long long i = 0; i < n; ++i) {
    ++bins[bytes[i]];
  }
}
