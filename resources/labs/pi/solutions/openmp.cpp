// Each thread keeps a sum of its own, and OpenMP adds them at the end.

void solve(long long n, double* pi) {
  const double width = 1.0 / n;
  double sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (long long strip = 0; strip < n; ++strip) {
    const double x = (strip + 0.5) * width;
    sum += 4 / (1 + x * x);
  }
  *pi = sum * width;
}
