void solve(const int* a, const int* b, int* c, int rows, int n) {
  long size = (long)rows * n;
#pragma omp parallel for
  for (long i = 0; i < size; i++) c[i] = a[i] + b[i];
}
