// A work-group adds its values in local memory, half of them to the
// other half at each step. One addition to the total is left for 256.

#define ITEMS 256

// OpenCL 1.2 has atomics for 32 bits only, so the total is two halves.
void add_to(global long* total, long amount) {
  global uint* halves = (global uint*)total;
  const uint low = amount;
  const uint carry = atomic_add(&halves[0], low) + low < low;
  const uint high = (amount >> 32) + carry;
  if (high != 0) atomic_add(&halves[1], high);
}

__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void solve(global const int* values, long n, global long* sum) {
  local long partial[ITEMS];
  const int t = get_local_id(0);
  const long i = get_global_id(0);
  partial[t] = i < n ? values[i] : 0;
  for (int gap = ITEMS / 2; gap > 0; gap /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < gap) partial[t] += partial[t + gap];
  }
  if (t == 0) add_to(sum, partial[0]);
}
