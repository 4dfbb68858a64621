// The items of a work-group need the same rows of A and columns of B.
// So they fetch a tile of each into local memory, one cell an item, and
// all read it there: 16×16 items ask main memory for a sixteenth as
// much. Barriers keep reading and refilling apart.

#define SIDE 16

__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void solve(global const int* a, global const int* b,
                  global int* c, int rows, int n) {
  local int a_tile[SIDE][SIDE];
  local int b_tile[SIDE][SIDE];
  const long row = get_global_id(1);
  const long column = get_global_id(0);
  const int x = get_local_id(0);
  const int y = get_local_id(1);

  // Items beyond the edge must stay: they fetch cells for the others.
  int sum = 0;
  for (int start = 0; start < n; start += SIDE) {
    const bool in_a = row < rows && start + x < n;
    const bool in_b = start + y < n && column < n;
    a_tile[y][x] = in_a ? a[row * n + start + x] : 0;
    b_tile[y][x] = in_b ? b[(long)(start + y) * n + column] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < SIDE; ++k) sum += a_tile[y][k] * b_tile[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < rows && column < n) c[row * n + column] = sum;
}
