#include "lab.h"

void solve(const Colour* pixels, Colour* palette, int* chosen, int n,
           int k, int rounds) {
  // Improve the palette that many times, and fill in chosen.
}
