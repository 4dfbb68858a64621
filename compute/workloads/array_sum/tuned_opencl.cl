// The memory is the limit, so each work-item has several loads of 16 bytes on their way before it
// adds any, and adds so many that the tree in local memory hardly counts. The host defines the
// macros, and pads the values to whole fours.

// OpenCL 1.2 has atomics for 32 bits only, so the total is two halves.
void add_to(global long* total, long amount) {
  global uint* halves = (global uint*)total;
  const uint low = amount;
  const uint carry = atomic_add(&halves[0], low) + low < low;
  const uint high = (amount >> 32) + carry;
  if (high != 0) atomic_add(&halves[1], high);
}

__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void add_values(global const int4* restrict fours, long n, global long* sum) {
  local long partial[GROUP];
  const int t = get_local_id(0);
  const long first = (get_global_id(0) - t) * LOADS + t;
  long4 own = 0;
  if (4 * (first - t + GROUP * LOADS) <= n) {
#pragma unroll
    for (int load = 0; load < LOADS; ++load) own += convert_long4(fours[first + load * GROUP]);
  } else {
    for (long four = first; 4 * four < n; four += GROUP)
      own += convert_long4(fours[four]) & (4 * four + (long4)(0, 1, 2, 3) < n);
  }
  partial[t] = own.x + own.y + own.z + own.w;
  for (int gap = GROUP / 2; gap > 0; gap /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < gap) partial[t] += partial[t + gap];
  }
  if (t == 0) add_to(sum, partial[0]);
}
