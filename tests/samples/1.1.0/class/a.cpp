void solve(float a, const float* x, float* y, long long n) {
  for (long long i = n - 1; i >= 0; --i) y[i] += a * x[i];
}
