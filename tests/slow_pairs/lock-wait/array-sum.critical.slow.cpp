void solve(const int* values, long long n, long long* sum) {
  long long total = 0;
#pragma omp parallel for
  for (long long i = 0; i < n; i++) {
#pragma omp critical
    total += values[i];
  }
  *sum = total;
}
