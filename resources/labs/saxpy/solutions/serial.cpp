// The compiler is told that x and y do not overlap. It gains little:
// the loop waits for memory.

void solve(float a, const float* __restrict x, float* __restrict y,
           long long n) {
  for (long long i = 0; i < n; ++i) y[i] += a * x[i];
}
