#include <algorithm>

const int W[5] = {1, 4, 6, 4, 1};

inline int clamp(int v, int size) { return std::min(std::max(v, 0), size - 1); }

inline unsigned char pixel(const unsigned char* const line[5], int x0, int x1, int x2, int x3,
                           int x4) {
  int sum = 128;
  for (int i = 0; i < 5; i++) {
    sum += W[i] * (line[i][x0] + 4 * line[i][x1] + 6 * line[i][x2] + 4 * line[i][x3] + line[i][x4]);
  }
  return sum / 256;
}

void solve(const unsigned char* in, unsigned char* out, int rows, int columns) {
#pragma omp parallel for
  for (int y = 0; y < rows; y++) {
    const unsigned char* line[5];
    for (int i = 0; i < 5; i++) line[i] = in + clamp(y + i - 2, rows) * columns;
    unsigned char* result = out + y * columns;
    for (int x = 0; x < columns; x++) {
      result[x] = pixel(line, clamp(x - 2, columns), clamp(x - 1, columns), x,
                        clamp(x + 1, columns), clamp(x + 2, columns));
    }
  }
}
