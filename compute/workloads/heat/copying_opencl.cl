// A trap, on the host: each step is written as a program of its own
// would be, with a copy in, a launch and a copy out. It is right, and
// nearly all copying.

kernel void spread(global const float* old, global float* next, int n) {
  const long row = get_global_id(1);
  const long column = get_global_id(0);
  if (row < 1 || row >= n - 1 || column < 1 || column >= n - 1) return;
  const long i = row * n + column;
  next[i] = (old[i - n] + old[i + n] + old[i - 1] + old[i + 1]) / 4;
}
