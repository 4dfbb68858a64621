// A row of c is a weighted sum of the rows of b. In that order the
// inner loop runs along memory, and the compiler turns it into vector
// instructions. Each thread has rows of its own.

void solve(const float* a, const float* b, float* c, int rows,
           int inner, int columns) {
#pragma omp parallel for
  for (long row = 0; row < rows; ++row) {
    float* sums = c + row * columns;
    for (long column = 0; column < columns; ++column) sums[column] = 0;
    for (long k = 0; k < inner; ++k) {
      const float weight = a[row * inner + k];
      for (long column = 0; column < columns; ++column)
        sums[column] += weight * b[k * columns + column];
    }
  }
}
