// The midpoint rule. A lost strip changes the sum by 1/n, and another
// order of additions by about 1e-13, so the tolerance lies between.

void solve(long long n, double* pi) {
  const double width = 1.0 / n;
  double sum = 0;
  for (long long strip = 0; strip < n; ++strip) {
    const double x = (strip + 0.5) * width;
    sum += 4 / (1 + x * x);
  }
  *pi = sum * width;
}
