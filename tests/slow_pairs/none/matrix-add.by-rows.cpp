void solve(const int* a, const int* b, int* c, int rows, int n) {
#pragma omp parallel for schedule(static)
  for (int i = 0; i < rows; i++) {
    for (int j = 0; j < n; j++) c[i * n + j] = a[i * n + j] + b[i * n + j];
  }
}
