void solve(float a, const float* x, float* y, long long n) {
  // Set y[i] to a * x[i] + y[i], for each i below n.
}
