// A mistake: the square is kept in 32 bits, and wraps round. It is an
// easy one to make on a GPU, where most code counts with an int.

// OpenCL 1.2 has atomics for 32 bits only, so the count is two halves.
void count_one(global long* count) {
  global uint* halves = (global uint*)count;
  if (atomic_inc(&halves[0]) == UINT_MAX) atomic_inc(&halves[1]);
}

kernel void solve(long first, long last, long target,
                  global long* count) {
  const long i = first + get_global_id(0);
  const int square = i * i;
  if (i < last && square == target) count_one(count);
}
