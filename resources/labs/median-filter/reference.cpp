// Copies each pixel's window, and picks the middle value.

#include <algorithm>
#include <vector>

void solve(const unsigned char* in, unsigned char* out, int rows,
           int columns, int radius) {
  std::vector<unsigned char> window;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      window.clear();
      for (int y = row - radius; y <= row + radius; ++y) {
        const long line = std::clamp(y, 0, rows - 1);
        for (int x = column - radius; x <= column + radius; ++x) {
          window.push_back(
              in[line * columns + std::clamp(x, 0, columns - 1)]);
        }
      }
      const auto middle = window.begin() + window.size() / 2;
      std::nth_element(window.begin(), middle, window.end());
      out[long{row} * columns + column] = *middle;
    }
  }
}
