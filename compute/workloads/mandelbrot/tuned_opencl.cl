// A point that has escaped never comes back. So a pixel leaps many steps without a test, and takes
// those again in smaller leaps only if it has escaped meanwhile. A work-group is only 8 pixels
// wide, since a patch of pixels is more alike than a row.

#define QUICK_STEPS 3  // Half of the pixels need no more.
#define FIRST_STEPS 8  // Nor do three in four.

float2 step_once(float2 z, float2 c) {
  return (float2)(mad(-z.y, z.y, mad(z.x, z.x, c.x)), mad(z.x + z.x, z.y, c.y));
}

// Seven instructions for eight: the first step gives half its y, and so needs no doubling. Scaling
// by a power of two changes no rounding. With the minus on twice_y, NVIDIA's compiler multiplies
// again.
float2 step_twice(float2 z, float2 c) {
  const float half_y = mad(z.x, z.y, c.y * 0.5f);
  const float x = mad(-z.y, z.y, mad(z.x, z.x, c.x));
  const float twice_y = 4 * half_y;
  return (float2)(mad(twice_y, -half_y, mad(x, x, c.x)), mad(twice_y, x, c.y));
}

// NaN, which follows an overflow, is outside.
bool is_inside(float2 z) { return mad(z.x, z.x, z.y * z.y) <= 4; }

// Moves on by `steps`, unless that would pass the limit or the point's escape.
__attribute__((always_inline))
bool leap(int steps, float2* z, float2 c, int* count, int limit) {
  if (*count + steps > limit) return false;
  float2 ahead = *z;
#pragma unroll
  for (int step = 0; step < 64; step += 2) {
    if (step < steps) ahead = step_twice(ahead, c);
  }
  if (!is_inside(ahead)) return false;
  *z = ahead;
  *count += steps;
  return true;
}

int count_steps(float2 c, int limit) {
  float2 z = c;  // The first step, from 0, leads to c.
  int count = 1;
#pragma unroll
  for (int step = 1; step < FIRST_STEPS; ++step, z = step_once(z, c)) {
    if (step == QUICK_STEPS && !is_inside(z)) return min(count, limit);
    count = is_inside(z) ? step + 1 : count;
  }
  if (!is_inside(z)) return min(count, limit);
  // The longer a point has stayed, the longer it is likely to.
  if (leap(32, &z, c, &count, limit)) {
    while (leap(64, &z, c, &count, limit)) {
    }
  }
  while (leap(8, &z, c, &count, limit)) {
  }
  for (; count < limit && is_inside(z); ++count) z = step_once(z, c);
  return min(count, limit);
}

// Each item draws `pixels` of a column, a work-group's height apart.
kernel void draw_pixels(global int* counts, int n, int pixels, float left, float top, float step,
                        int limit) {
  const int column = get_global_id(0);
  if (column >= n) return;
  const int height = get_local_size(1);
  const int first_row = (get_global_id(1) - get_local_id(1)) * pixels + get_local_id(1);
  const int end_row = min(n, first_row + pixels * height);
#pragma unroll 1
  for (int row = first_row; row < end_row; row += height)
    counts[(long)row * n + column] =
        count_steps((float2)(left + column * step, top + row * step), limit);
}
