// The serial loop with one pragma. The reduction gives each thread a
// counter of its own and adds them at the end; one shared counter would
// be a race. Equal costs and no memory: this scales as well as any.

void solve(long long first, long long last, long long target,
           long long* count) {
  long long found = 0;
#pragma omp parallel for reduction(+ : found)
  for (long long i = first; i < last; ++i) {
    const long long square = i * i;
    if (square == target) ++found;
  }
  *count += found;
}
