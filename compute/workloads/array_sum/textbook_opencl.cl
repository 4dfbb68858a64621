// Each work-item adds its value to the one total. The atomics make that
// right, and make every item wait for all the others.

// OpenCL 1.2 has atomics for 32 bits only, so the total is two halves.
void add_to(global long* total, long amount) {
  global uint* halves = (global uint*)total;
  const uint low = amount;
  const uint carry = atomic_add(&halves[0], low) + low < low;
  const uint high = (amount >> 32) + carry;
  if (high != 0) atomic_add(&halves[1], high);
}

kernel void solve(global const int* values, long n, global long* sum) {
  const long i = get_global_id(0);
  if (i < n) add_to(sum, values[i]);
}
