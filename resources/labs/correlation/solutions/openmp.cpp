// Each row is normalised once, so a pair costs one dot product. Later
// rows have more pairs, so threads take rows as they become free.
// "omp simd" lets the compiler reorder a sum, and so use vectors.

#include <cmath>
#include <vector>

// Gives a mean of 0 and a length of 1. A float would lose the small
// differences between readings that are far from 0.
void normalise(const float* values, float* unit, int columns) {
  double sum = 0;
  for (int k = 0; k < columns; ++k) sum += values[k];
  const double mean = sum / columns;
  double squares = 0;
  for (int k = 0; k < columns; ++k)
    squares += (values[k] - mean) * (values[k] - mean);
  const double scale = 1 / std::sqrt(squares);
  for (int k = 0; k < columns; ++k)
    unit[k] = (values[k] - mean) * scale;
}

float dot(const float* one, const float* other, int columns) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int k = 0; k < columns; ++k) sum += one[k] * other[k];
  return sum;
}

void solve(const float* table, float* result, int rows, int columns) {
  std::vector<float> unit(long{rows} * columns);
#pragma omp parallel for
  for (long row = 0; row < rows; ++row)
    normalise(&table[row * columns], &unit[row * columns], columns);

#pragma omp parallel for schedule(dynamic)
  for (long row = 0; row < rows; ++row) {
    for (long other = 0; other <= row; ++other) {
      result[row * rows + other] =
          dot(&unit[row * columns], &unit[other * columns], columns);
    }
  }
}
