int run_task(unsigned long long state) {
  for (int i = 0; i < 500; i++) state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 63;
}

void solve(long long first, long long last, long long serial, long long* count) {
  long long found = 0;
#pragma omp parallel for schedule(static, 450000) reduction(+ : found)
  for (long long task = first; task < last; task++) found += run_task(task);
  *count = found;
}
