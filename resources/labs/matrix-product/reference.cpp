// The definition, cell by cell. It walks down a column of b, so each
// step touches another cache line.

void solve(const float* a, const float* b, float* c, int rows,
           int inner, int columns) {
  for (long row = 0; row < rows; ++row) {
    for (long column = 0; column < columns; ++column) {
      double sum = 0;
      for (long k = 0; k < inner; ++k)
        sum += a[row * inner + k] * b[k * columns + column];
      c[row * columns + column] = sum;
    }
  }
}
