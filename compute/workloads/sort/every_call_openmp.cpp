// A trap: a task for every call, down to single keys. Making a task and
// waiting for it costs far more than the work in most of them.

#include <algorithm>

void sort(unsigned* keys, unsigned* spare, long long n) {
  if (n < 2) return;
  if (stopped()) return;
  const long long half = n / 2;
#pragma omp task
  sort(keys, spare, half);
#pragma omp task
  sort(keys + half, spare + half, n - half);
#pragma omp taskwait
  std::merge(keys, keys + half, keys + half, keys + n, spare);
  std::copy(spare, spare + n, keys);
}

void solve(unsigned* keys, unsigned* spare, long long n) {
#pragma omp parallel
#pragma omp single
  sort(keys, spare, n);
}
