// `serial` percent of the tasks stand for what nobody has parallelised,
// such as reading the input. One thread does those, while the rest
// wait.

// One task: each step needs the one before, and none needs memory.
long long top_bit_after(unsigned long long state) {
  if (stopped()) return 0;
  for (int step = 0; step < 500; ++step) {
    state = state * 6364136223846793005 + 1442695040888963407;
  }
  return state >> 63;
}

void solve(long long first, long long last, long long serial,
           long long* count) {
  const long long split = first + (last - first) * serial / 100;
  long long found = 0;
  for (long long task = first; task < split; ++task) {
    found += top_bit_after(task);
  }
#pragma omp parallel for reduction(+ : found)
  for (long long task = split; task < last; ++task) {
    found += top_bit_after(task);
  }
  *count += found;
}
