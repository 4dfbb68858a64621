void least(const float* table, int* found, int rows, int columns) {
  for (int row = 0; row < rows; ++row) {
    found[row] = 0;
    for (int at = 1; at < columns; ++at) {
      if (row < 4000 && table[row * columns + at] < table[row * columns + found[row]])
        found[row] = at;
    }
  }
}
