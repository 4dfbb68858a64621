// Each row is normalised once, into a transposed table. A row's dot
// products then grow side by side, in a loop along memory that the
// compiler turns into vector instructions. Later rows have more pairs,
// so threads take rows as they become free.

#include <cmath>
#include <vector>

// Gives a mean of 0 and a length of 1. A float would lose the small
// differences between readings that are far from 0.
void normalise(const float* values, int columns, float* unit,
               long stride) {
  double sum = 0;
  for (int k = 0; k < columns; ++k) sum += values[k];
  const double mean = sum / columns;
  double squares = 0;
  for (int k = 0; k < columns; ++k)
    squares += (values[k] - mean) * (values[k] - mean);
  const double scale = 1 / std::sqrt(squares);
  for (int k = 0; k < columns; ++k)
    unit[k * stride] = (values[k] - mean) * scale;
}

void solve(const float* table, float* result, int rows, int columns) {
  std::vector<float> transposed(long{rows} * columns);
#pragma omp parallel for
  for (long row = 0; row < rows; ++row)
    normalise(&table[row * columns], columns, &transposed[row], rows);

#pragma omp parallel for schedule(dynamic)
  for (long row = 0; row < rows; ++row) {
    float* dots = result + row * rows;
    for (long other = 0; other <= row; ++other) dots[other] = 0;
    for (long k = 0; k < columns; ++k) {
      const float* day = &transposed[k * rows];
      const float own = day[row];
      for (long other = 0; other <= row; ++other)
        dots[other] += own * day[other];
    }
  }
}
