#include <omp.h>

#define GAP 32

unsigned running[1024 * GAP];

void solve(const unsigned* values, unsigned* sums, long long n) {
#pragma omp parallel
  {
    int id = omp_get_thread_num(), threads = omp_get_num_threads();
    long long from = n * id / threads, to = n * (id + 1) / threads;
    running[id * GAP] = 0;
    for (long long i = from; i < to; i++) {
      sums[i] = values[i];
      sums[i] += running[id * GAP];
      running[id * GAP] = sums[i];
    }
#pragma omp barrier
    unsigned before = 0;
    for (int t = 0; t < id; t++) before += running[t * GAP];
    for (long long i = from; i < to; i++) sums[i] += before;
  }
}
