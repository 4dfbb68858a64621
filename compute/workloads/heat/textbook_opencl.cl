// A launch for each step, since work-groups cannot wait for each other.
// The host swaps the two buffers between launches, and the plate stays
// on the GPU from the first step to the last.

kernel void spread(global const float* old, global float* next, int n) {
  const long row = get_global_id(1);
  const long column = get_global_id(0);
  if (row < 1 || row >= n - 1 || column < 1 || column >= n - 1) return;
  const long i = row * n + column;
  next[i] = (old[i - n] + old[i + n] + old[i - 1] + old[i + 1]) / 4;
}
