// Each row is moved to a mean of 0 and scaled to a length of 1. The
// correlation of two rows is then their dot product.

#include <cmath>
#include <vector>

void solve(const float* table, float* result, int rows, int columns) {
  std::vector<double> unit(table, table + long{rows} * columns);
  for (long row = 0; row < rows; ++row) {
    double* values = &unit[row * columns];
    double sum = 0;
    for (int k = 0; k < columns; ++k) sum += values[k];
    double squares = 0;
    for (int k = 0; k < columns; ++k) {
      values[k] -= sum / columns;
      squares += values[k] * values[k];
    }
    const double length = std::sqrt(squares);
    for (int k = 0; k < columns; ++k) values[k] /= length;
  }
  for (long row = 0; row < rows; ++row) {
    for (long other = 0; other <= row; ++other) {
      double dot = 0;
      for (int k = 0; k < columns; ++k)
        dot += unit[row * columns + k] * unit[other * columns + k];
      result[row * rows + other] = dot;
    }
  }
}
