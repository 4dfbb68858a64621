// One work-item for each candidate: the loop is gone, and its counter
// comes from the item's position. Each item does so little that
// starting them is most of the time.

// OpenCL 1.2 has atomics for 32 bits only, so the count is two halves.
void count_one(global long* count) {
  global uint* halves = (global uint*)count;
  if (atomic_inc(&halves[0]) == UINT_MAX) atomic_inc(&halves[1]);
}

kernel void solve(long first, long last, long target,
                  global long* count) {
  const long i = first + get_global_id(0);
  const long square = i * i;
  if (i < last && square == target) count_one(count);
}
