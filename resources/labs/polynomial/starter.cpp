void solve(const float* coefficient, const float* x, float* y, int n,
           int terms) {
  // Set each y[i] to the polynomial's value at x[i].
}
