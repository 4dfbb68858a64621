// One work-item for each cell of C: the two outer loops become the
// launch, and the inner one stays. Neighbouring items read neighbouring
// cells of B, which the GPU fetches together.

kernel void solve(global const int* a, global const int* b,
                  global int* c, int rows, int n) {
  const long row = get_global_id(1);
  const long column = get_global_id(0);
  if (row >= rows || column >= n) return;
  int sum = 0;
  for (int k = 0; k < n; ++k) {  // A GPU counts faster in 32 bits.
    sum += a[row * n + k] * b[(long)k * n + column];
  }
  c[row * n + column] = sum;
}
