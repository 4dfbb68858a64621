// All work-items want the same weight at the same moment, so they share
// one table in constant memory.

constant int weights[5][5] = {{1, 4, 6, 4, 1},
                              {4, 16, 24, 16, 4},
                              {6, 24, 36, 24, 6},
                              {4, 16, 24, 16, 4},
                              {1, 4, 6, 4, 1}};

kernel void solve(global const uchar* in, global uchar* out, int rows,
                  int columns) {
  const int row = get_global_id(1);
  const int column = get_global_id(0);
  if (row >= rows || column >= columns) return;
  int sum = 128;
  for (int i = 0; i < 5; ++i) {
    for (int j = 0; j < 5; ++j) {
      const int y = clamp(row + i - 2, 0, rows - 1);
      const int x = clamp(column + j - 2, 0, columns - 1);
      sum += weights[i][j] * in[y * columns + x];
    }
  }
  out[row * columns + column] = sum / 256;
}
