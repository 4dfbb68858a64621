#include "lab.h"

// With few shades, many pixels are equally near to two colours.
void keep_shades(Colour* colours, int count, int shades) {
  for (int i = 0; i < count; ++i) {
    colours[i].red %= shades;
    colours[i].green %= shades;
    colours[i].blue %= shades;
  }
}

void fill(Colour* pixels, Colour* palette, int* /*chosen*/, int n,
          int k, int /*rounds*/, int shades) {
  keep_shades(pixels, n, shades);
  keep_shades(palette, k, shades);
}
