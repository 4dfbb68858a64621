#include <algorithm>
#include <cstdlib>

// The values of the setting "shape".
enum Shape { even, top_heavy, scattered, one_row };

// Every shape has rows × per_row entries. It says which row gets each.
int row_of(long entry, int rows, int shape) {
  if (shape == even) return entry % rows;
  if (shape == one_row) return rows / 2;
  const int row = std::rand() % rows;
  return shape == top_heavy ? std::rand() % (row + 1) : row;
}

void fill(int* first, int* column, double* /*value*/, double* /*x*/,
          double* /*y*/, int rows, int columns, int per_row,
          int shape) {
  std::fill_n(first, rows + 1, 0);
  for (long entry = 0; entry < long{rows} * per_row; ++entry) {
    ++first[row_of(entry, rows, shape) + 1];
    column[entry] = std::rand() % columns;
  }
  for (int row = 0; row < rows; ++row) first[row + 1] += first[row];
}
