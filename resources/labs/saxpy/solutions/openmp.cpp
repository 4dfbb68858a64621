// Each thread takes a stretch, until the memory has no more to give.

void solve(float a, const float* x, float* y, long long n) {
#pragma omp parallel for
  for (long long i = 0; i < n; ++i) y[i] = a * x[i] + y[i];
}
