// Nothing is sorted. A histogram of the window slides along the row:
// one column of pixels enters and one leaves, and the median moves a
// little from where it was. Each thread has rows of its own.

#include <algorithm>

struct Histogram {
  int count[256] = {};
  int median = 0;
  int darker = 0;  // How many pixels are below the median.

  void add(int shade, int times) {
    count[shade] += times;
    darker += shade < median ? times : 0;
  }

  // The shade that has this place in sorted order, counted from 0.
  int shade_at(int place) {
    while (darker > place) darker -= count[--median];
    while (darker + count[median] <= place) darker += count[median++];
    return median;
  }
};

void solve(const unsigned char* in, unsigned char* out, int rows,
           int columns, int radius) {
  const int side = 2 * radius + 1;
#pragma omp parallel for
  for (int row = 0; row < rows; ++row) {
    Histogram window;
    const auto add_column = [&](int x, int times) {
      const int column = std::clamp(x, 0, columns - 1);
      for (int y = row - radius; y <= row + radius; ++y) {
        const long line = std::clamp(y, 0, rows - 1);
        window.add(in[line * columns + column], times);
      }
    };
    for (int x = -radius; x < radius; ++x) add_column(x, 1);
    for (int x = 0; x < columns; ++x) {
      add_column(x + radius, 1);
      out[long{row} * columns + x] = window.shade_at(side * side / 2);
      add_column(x - radius, -1);
    }
  }
}
