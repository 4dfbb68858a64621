int escape(float cx, float cy, int limit) {
  float x = 0, y = 0;
  int count = 0;
  while (count < limit && x * x + y * y <= 4) {
    float t = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = t;
    count++;
  }
  return count;
}

const int BANDS = 3;

void solve(int* counts, int rows, int columns, float left, float top, float step, int limit) {
#pragma omp parallel
#pragma omp single
  for (int band = 0; band < BANDS; band++) {
#pragma omp task firstprivate(band)
    for (int y = rows * band / BANDS; y < rows * (band + 1) / BANDS; y++) {
      for (int x = 0; x < columns; x++) {
        counts[y * columns + x] = escape(left + x * step, top + y * step, limit);
      }
    }
  }
}
