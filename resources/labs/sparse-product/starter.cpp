void solve(const int* first, const int* column, const double* value,
           const double* x, double* y, int rows, int columns) {
  // Write every cell of y = A·x.
}
