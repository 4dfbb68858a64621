// Division is the slow step. Two strips share one, since
// 1/p + 1/q = (p + q) / (p·q).

void solve(long long n, double* pi) {
  const double width = 1.0 / n;
  const auto below = [=](long long strip) {
    const double x = (strip + 0.5) * width;
    return 1 + x * x;
  };
  double sum = n % 2 == 1 ? 1 / below(n - 1) : 0;
  for (long long strip = 0; strip + 1 < n; strip += 2) {
    const double p = below(strip);
    const double q = below(strip + 1);
    sum += (p + q) / (p * q);
  }
  *pi = 4 * sum * width;
}
