// Row by row, over the entries that are stored.

void solve(const int* first, const int* column, const double* value,
           const double* x, double* y, int rows, int /*columns*/) {
  for (int row = 0; row < rows; ++row) {
    double sum = 0;
    for (int entry = first[row]; entry < first[row + 1]; ++entry)
      sum += value[entry] * x[column[entry]];
    y[row] = sum;
  }
}
