void solve(const int* a, const int* b, int* c, int rows, int n) {
#pragma omp parallel for
  for (int i = 0; i < rows; i++) {
    for (int j = 0; j < n; j++) c[i * n + j] = 0;
    for (int k = 0; k < n; k++) {
      for (int j = 0; j < n; j++) {
        c[i * n + j] += a[i * n + k] * b[k * n + j];
      }
    }
  }
}
