// Several steps in each pass through memory. A work-group walks down a strip, with four columns for
// each item, and each row that it reads moves every step on by one row, in registers. Items pass
// their outer cells to their neighbours through local memory, with one barrier for each row. The
// steps spoil a rim round the strip, so strips overlap. The host defines the macros.

#define ROWS_AT_ONCE 4

// What lies beyond the plate never passes its border, so any cells will do there.
float4 load_four(global const float4* plate, long pitch, int n, int x, int y) {
  return plate[clamp(y, 0, n - 1) * pitch + clamp(x, 0, n - 1) / 4];
}

// It takes the first `steps` of its STEPS. `pitch` counts fours of cells.
__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void sweep_strips(global const float4* restrict from, global float4* restrict to, int n,
                         long pitch, int strip_rows, int steps) {
  local float firsts[2][STEPS][GROUP];  // One half is read while the other is written.
  local float lasts[2][STEPS][GROUP];
  const int t = get_local_id(0);
  const int x = (int)(get_global_id(0) / GROUP) * (4 * GROUP - 2 * RIM) - RIM + 4 * t;
  const int top = get_global_id(1) * strip_rows;
  const int bottom = min(n, top + strip_rows);
  const int4 columns = x + (int4)(0, 1, 2, 3);
  const int4 is_border = columns == 0 | columns == n - 1;
  const bool is_kept = 4 * t >= RIM && 4 * t < 4 * GROUP - RIM && x < n;

  float4 above[STEPS] = {0};
  float4 middle[STEPS] = {0};
  for (int step = 0; step < STEPS; ++step) firsts[0][step][t] = lasts[0][step][t] = 0;
  float4 ahead[ROWS_AT_ONCE];
#pragma unroll
  for (int row = 0; row < ROWS_AT_ONCE; ++row)
    ahead[row] = load_four(from, pitch, n, x, top - STEPS + row);

#pragma unroll 1
  for (int first = top - STEPS; first < bottom + STEPS; first += ROWS_AT_ONCE) {
#pragma unroll
    for (int row = 0; row < ROWS_AT_ONCE; ++row) {
      float4 below = ahead[row];
      ahead[row] = load_four(from, pitch, n, x, first + row + ROWS_AT_ONCE);
      barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
      for (int step = 0; step < STEPS; ++step) {
        const int y = first + row - step - 1;
        const float4 own = middle[step];
        const float4 left = (float4)(lasts[row % 2][step][max(t - 1, 0)], own.xyz);
        const float4 right = (float4)(own.yzw, firsts[row % 2][step][min(t + 1, GROUP - 1)]);
        const float4 mean = 0.25f * ((above[step] + right) + (left + below));
        firsts[1 - row % 2][step][t] = below.x;
        lasts[1 - row % 2][step][t] = below.w;
        above[step] = own;
        middle[step] = below;
        below = select(mean, own, is_border | -(y == 0 || y == n - 1 || step >= steps));
      }
      const int done = first + row - STEPS;
      if (is_kept && done >= top && done < bottom) to[done * pitch + x / 4] = below;
    }
  }
}
