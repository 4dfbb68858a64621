// An atomic addition needs no lock, but the total's cache line still
// travels from core to core for every value.

void solve(const int* values, long long n, long long* sum) {
  long long total = 0;
#pragma omp parallel for
  for (long long i = 0; i < n; ++i) {
#pragma omp atomic
    total += values[i];
  }
  *sum += total;
}
