void solve(const int* a, const int* b, int* c, int rows, int n) {
  for (int y = 0; y < rows; y++) {
    for (int x = 0; x < n; x++) {
      c[y * n + x] = a[y * n + x] + b[y * n + x];
    }
  }
}
