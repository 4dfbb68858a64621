// The textbook kernel. Only the host differs: its matrices are buffers
// made with CL_MEM_ALLOC_HOST_PTR, which drivers pin. A GPU with memory
// of its own can then copy them by itself, at the bus's full speed.

kernel void solve(global const int* a, global const int* b,
                  global int* c, int rows, int n) {
  const long row = get_global_id(1);
  const long column = get_global_id(0);
  if (row >= rows || column >= n) return;
  c[row * n + column] = a[row * n + column] + b[row * n + column];
}
