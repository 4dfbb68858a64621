// Each work-group counts many bytes in private bins, in local memory,
// where atomics are quick. Then it adds those to the global ones.

#define ITEMS 256  // One for each bin.
#define PER_ITEM 64

__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void solve(global const uchar* bytes, long n,
                  global uint* bins) {
  local uint own[ITEMS];
  const int t = get_local_id(0);
  own[t] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const long first = (get_global_id(0) - t) * PER_ITEM;
  for (int i = t; i < PER_ITEM * ITEMS; i += ITEMS) {
    if (first + i < n) atomic_inc(&own[bytes[first + i]]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (own[t] > 0) atomic_add(&bins[t], own[t]);
}
