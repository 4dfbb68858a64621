// The textbook loop, with a pixel in each lane.
export void ispc_mandelbrot_row(uniform int counts[], uniform int columns, uniform float left,
                                uniform float cy, uniform float step, uniform int limit) {
  foreach (column = 0 ... columns) {
    const float cx = left + column * step;
    float x = 0;
    float y = 0;
    int count = 0;
    for (; count < limit && x * x + y * y <= 4; ++count) {
      // Lanes that have escaped may go on, which keeps masks out of the chain of dependencies.
      unmasked {
        const float next_x = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next_x;
      }
    }
    counts[column] = count;
  }
}
