// OpenCL has no way to the tensor cores, so the limit is the integer multipliers. Each work-item
// keeps a square of C in registers, and so does 64 multiplications for the 16 cells that it reads
// from local memory. The square is in parts of 4 × 4, so that neighbours read neighbouring cells.
// The host defines the macros, and pads the matrices to whole tiles. `pitch` counts fours of cells.

#define ITEMS (SIDE * SIDE)
#define FOURS (SIDE * PARTS)  // Along a tile of C.

__attribute__((reqd_work_group_size(SIDE, SIDE, 1)))
kernel void multiply_tiles(global const uint4* restrict a, global const uint4* restrict b,
                           global uint4* restrict c, int n, long pitch) {
  local uint4 a_tile[DEPTH][FOURS];  // Turned on its side.
  local uint4 b_tile[DEPTH][FOURS];
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  const long top = (get_global_id(1) - y) * PARTS * 4;
  const long left = (get_global_id(0) - x) * PARTS;
  a += top * pitch;
  b += left;

  uint4 sums[4 * PARTS][PARTS] = {0};
  for (int start = 0; start < n; start += DEPTH) {
#pragma unroll
    for (int turn = 0; turn < DEPTH * FOURS / ITEMS; ++turn) {
      const int load = turn * ITEMS + y * SIDE + x;
      b_tile[load / FOURS][load % FOURS] = b[(start + load / FOURS) * pitch + load % FOURS];
      // The padding holds anything. A zero in A keeps it out of the sums.
      const int row = load % (4 * FOURS);
      const int k = load / (4 * FOURS) * 4;
      const uint4 four =
          a[row * pitch + (start + k) / 4] & as_uint4(start + k + (int4)(0, 1, 2, 3) < n);
      ((local uint*)a_tile[k])[row] = four.x;
      ((local uint*)a_tile[k + 1])[row] = four.y;
      ((local uint*)a_tile[k + 2])[row] = four.z;
      ((local uint*)a_tile[k + 3])[row] = four.w;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int k = 0; k < DEPTH; ++k) {
#pragma unroll
      for (int down = 0; down < PARTS; ++down) {
        const uint4 of_a = a_tile[k][down * SIDE + y];
#pragma unroll
        for (int across = 0; across < PARTS; ++across) {
          const uint4 of_b = b_tile[k][across * SIDE + x];
          sums[4 * down][across] += of_a.x * of_b;
          sums[4 * down + 1][across] += of_a.y * of_b;
          sums[4 * down + 2][across] += of_a.z * of_b;
          sums[4 * down + 3][across] += of_a.w * of_b;
        }
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

#pragma unroll
  for (int row = 0; row < 4 * PARTS; ++row) {
#pragma unroll
    for (int across = 0; across < PARTS; ++across) {
      c[(top + (row / 4 * SIDE + y) * 4 + row % 4) * pitch + left + across * SIDE + x] =
          sums[row][across];
    }
  }
}
