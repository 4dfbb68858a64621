// A trap: each thread has a total of its own, but eight lie in one
// cache line, which cores can only own in turn. `volatile` keeps the
// compiler from curing this with a register.
#include <omp.h>
#include <vector>

void solve(const int* values, long long n, long long* sum) {
  std::vector<long long> totals(omp_get_max_threads());
#pragma omp parallel
  {
    volatile long long& total = totals[omp_get_thread_num()];
#pragma omp for
    for (long long i = 0; i < n; ++i) {
      total = total + values[i];
    }
  }
  for (const long long total : totals) *sum += total;
}
