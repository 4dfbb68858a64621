// All pixels add to the same few sums, where atomics would queue up.
// A reduction over the array gives each thread a copy of its own.

#include <climits>
#include <vector>

#include "lab.h"

int nearest(Colour pixel, const Colour* palette, int k) {
  int best = 0;
  int least = INT_MAX;
  for (int entry = 0; entry < k; ++entry) {
    const int red = pixel.red - palette[entry].red;
    const int green = pixel.green - palette[entry].green;
    const int blue = pixel.blue - palette[entry].blue;
    const int square = red * red + green * green + blue * blue;
    if (square < least) {
      least = square;
      best = entry;
    }
  }
  return best;
}

void solve(const Colour* pixels, Colour* palette, int* chosen, int n,
           int k, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    // For each entry: red, green, blue, and the count of its pixels.
    std::vector<long> totals(4L * k);
    long* sums = totals.data();
#pragma omp parallel for reduction(+ : sums[ : 4 * k])
    for (int i = 0; i < n; ++i) {
      chosen[i] = nearest(pixels[i], palette, k);
      long* sum = sums + 4L * chosen[i];
      sum[0] += pixels[i].red;
      sum[1] += pixels[i].green;
      sum[2] += pixels[i].blue;
      sum[3] += 1;
    }
    for (int entry = 0; entry < k; ++entry) {
      const long* sum = sums + 4L * entry;
      if (sum[3] == 0) continue;
      palette[entry].red = sum[0] / sum[3];
      palette[entry].green = sum[1] / sum[3];
      palette[entry].blue = sum[2] / sum[3];
    }
  }
}
