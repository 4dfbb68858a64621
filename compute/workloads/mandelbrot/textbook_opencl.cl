// One work-item for each pixel. Items that move in step all wait for
// their slowest, but neighbouring pixels mostly take about as long.

int steps_of(float cx, float cy, int limit) {
  float x = 0;
  float y = 0;
  int count = 0;
  for (; count < limit && x * x + y * y <= 4; ++count) {
    const float next_x = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next_x;
  }
  return count;
}

kernel void solve(global int* counts, int rows, int columns, float left,
                  float top, float step, int limit) {
  const int row = get_global_id(1);
  const int column = get_global_id(0);
  if (row >= rows || column >= columns) return;
  counts[row * columns + column] =
      steps_of(left + column * step, top + row * step, limit);
}
