// One work-item for each cell. The kernel is very fast, but all three
// matrices must be copied, which takes longer than the CPU's sum.

kernel void solve(global const int* a, global const int* b,
                  global int* c, int rows, int n) {
  const long row = get_global_id(1);
  const long column = get_global_id(0);
  if (row >= rows || column >= n) return;
  c[row * n + column] = a[row * n + column] + b[row * n + column];
}
