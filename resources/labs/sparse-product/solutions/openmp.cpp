// Rows differ in length, so equal shares of rows are not equal work.
// Threads take chunks as they become free. A chunk of 256 rows is long
// enough to repay the cost of asking for it.

void solve(const int* first, const int* column, const double* value,
           const double* x, double* y, int rows, int /*columns*/) {
#pragma omp parallel for schedule(dynamic, 256)
  for (int row = 0; row < rows; ++row) {
    double sum = 0;
    for (int entry = first[row]; entry < first[row + 1]; ++entry)
      sum += value[entry] * x[column[entry]];
    y[row] = sum;
  }
}
