void add_row(int* to, const int* from, int factor, int N) {
  for (int j = 0; j < N; j++) to[j] += factor * from[j];
}

void solve(const int* a, const int* b, int* c, int rows, int n) {
  for (int i = 0; i < rows; i++) {
    for (int j = 0; j < n; j++) c[i * n + j] = 0;
    for (int k = 0; k < n; k++) add_row(c + i * n, b + k * n, a[i * n + k], n);
  }
}
