// Horner's rule, one place at a time. Each step waits for the last.

void solve(const float* coefficient, const float* x, float* y, int n,
           int terms) {
  for (int i = 0; i < n; ++i) {
    float sum = 0;
    for (int term = terms - 1; term >= 0; --term)
      sum = sum * x[i] + coefficient[term];
    y[i] = sum;
  }
}
