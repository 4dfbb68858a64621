// Blelloch: sum up a tree, and then hand the sums back down it. That
// takes twice the steps, but only 2n additions.
//
// The host scans each work-group's values, then those groups' totals,
// and so on. Then it adds to each group what came before it.

#define ITEMS 256

// The n values lie `gap` apart, from `start` on.
__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void scan_groups(global const uint* in, global uint* out, long n,
                        long start, long gap) {
  local uint line[ITEMS];
  const int t = get_local_id(0);
  const long i = get_global_id(0);
  line[t] = i < n ? in[start + i * gap] : 0;
  for (int step = 1; step < ITEMS; step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const int right = 2 * step * (t + 1) - 1;
    if (right < ITEMS) line[right] += line[right - step];
  }
  for (int step = ITEMS / 4; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const int left = 2 * step * (t + 1) - 1;
    if (left + step < ITEMS) line[left + step] += line[left];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i < n) out[start + i * gap] = line[t];
}

kernel void add_earlier(global uint* out, long n, long start,
                        long gap) {
  const long i = get_global_id(0) + ITEMS;
  if (i >= n || i % ITEMS == ITEMS - 1) return;
  out[start + i * gap] += out[start + (i - i % ITEMS - 1) * gap];
}
