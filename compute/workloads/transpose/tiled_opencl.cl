// A work-group turns a tile round in local memory, so that both reads
// and writes go along rows. But a column of the tile lies in one bank.

#define SIDE 32
#define BAND 8  // The work-group's rows. Each item moves 4 cells.

__attribute__((reqd_work_group_size(32, 8, 1)))
kernel void solve(global const float* in, global float* out, int rows,
                  int columns) {
  local float tile[SIDE][SIDE];
  const long top = get_global_id(1) / BAND * SIDE;
  const long left = get_global_id(0) / SIDE * SIDE;
  const int x = get_local_id(0);
  for (int y = get_local_id(1); y < SIDE; y += BAND) {
    if (top + y >= rows || left + x >= columns) break;
    tile[y][x] = in[(top + y) * columns + left + x];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int y = get_local_id(1); y < SIDE; y += BAND) {
    if (left + y >= columns || top + x >= rows) break;
    out[(left + y) * rows + top + x] = tile[x][y];
  }
}
