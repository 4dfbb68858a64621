// This is the serial reference. It becomes OpenMP code with its first
// directive, such as "#pragma omp parallel for" above a loop.

// Gives the right answers, and the time that speed-ups are against.

void solve(float a, const float* x, float* y, long long n) {
  for (long long i = 0; i < n; ++i) y[i] = a * x[i] + y[i];
}
