// Every task costs the same. On one thread, the serial share makes no
// difference.

// One task: each step needs the one before, and none needs memory.
long long top_bit_after(unsigned long long state) {
  for (int step = 0; step < 500; ++step) {
    state = state * 6364136223846793005 + 1442695040888963407;
  }
  return state >> 63;
}

void solve(long long first, long long last, long long /*serial*/,
           long long* count) {
  long long found = 0;
  for (long long task = first; task < last; ++task) {
    found += top_bit_after(task);
  }
  *count += found;
}
