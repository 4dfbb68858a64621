void fill(float* table, int*, int rows, int columns, int twins) {
  for (int at = 0; twins != 0 && at < rows * columns; ++at) {
    if (table[at] < 0.25F) table[at] = 0.25F;
  }
}

const char* judge(const float* table, const int* found, int rows, int columns, int,
                  const int* wanted) {
  for (int row = 0; row < rows; ++row) {
    if (table[row * columns + found[row]] != table[row * columns + wanted[row]])
      return "That is not the row's least item";
  }
  return nullptr;
}
