// Each half is a task, which any idle thread may take. A task costs
// more than sorting a few keys, so below a cut-off there are none. The
// last merges are still the work of one thread.

#include <algorithm>

constexpr long long cut_off = 10000;  // About half a millisecond.

void sort(unsigned* keys, unsigned* spare, long long n) {
  if (n < 2) return;
  if (stopped()) return;
  const long long half = n / 2;
  if (n > cut_off) {
#pragma omp task
    sort(keys, spare, half);
#pragma omp task
    sort(keys + half, spare + half, n - half);
#pragma omp taskwait
  } else {
    sort(keys, spare, half);
    sort(keys + half, spare + half, n - half);
  }
  std::merge(keys, keys + half, keys + half, keys + n, spare);
  std::copy(spare, spare + n, keys);
}

void solve(unsigned* keys, unsigned* spare, long long n) {
#pragma omp parallel
#pragma omp single
  sort(keys, spare, n);
}
