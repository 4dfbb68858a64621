#include <cmath>
#include <cstdio>

// Random rows would all have correlations near 0. So each rises or
// falls beneath its noise, steeply enough never to be constant.
void fill(float* table, float* /*result*/, int rows, int columns,
          float offset) {
  for (long row = 0; row < rows; ++row) {
    const int rise = row % 3 == 0 ? -3 : 3 + row % 5;
    for (int k = 0; k < columns; ++k) {
      const double trend = 1.0 * rise * k / (columns - 1);
      table[row * columns + k] += offset + trend;
    }
  }
}

// The cells above the diagonal may hold anything.
const char* judge(const float* /*table*/, const float* result, int rows,
                  int /*columns*/, float /*offset*/,
                  const float* wanted) {
  static char reason[100];
  for (long row = 0; row < rows; ++row) {
    for (long other = 0; other <= row; ++other) {
      const long at = row * rows + other;
      if (std::abs(result[at] - wanted[at]) <= 1e-4) continue;
      std::snprintf(reason, sizeof reason,
                    "Rows %ld and %ld have the correlation %g, not %g.",
                    row, other, wanted[at], result[at]);
      return reason;
    }
  }
  return nullptr;
}
