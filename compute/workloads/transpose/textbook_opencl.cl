// One work-item for each cell. Neighbours' reads lie side by side, but
// their writes go down a column, each to a cache line of its own.

kernel void solve(global const float* in, global float* out, int rows,
                  int columns) {
  const long row = get_global_id(1);
  const long column = get_global_id(0);
  if (row >= rows || column >= columns) return;
  out[column * rows + row] = in[row * columns + column];
}
