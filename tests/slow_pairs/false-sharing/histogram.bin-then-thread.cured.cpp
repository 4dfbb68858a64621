#include <omp.h>

#include <vector>

void solve(const unsigned char* bytes, long long n, unsigned* bins) {
  int threads = omp_get_max_threads();
  std::vector<unsigned> counts(256 * threads);
#pragma omp parallel
  {
    int id = omp_get_thread_num();
#pragma omp for
    for (long long i = 0; i < n; i++) counts[id * 256 + bytes[i]]++;
  }
  for (int id = 0; id < threads; id++) {
    for (int v = 0; v < 256; v++) bins[v] += counts[id * 256 + v];
  }
}
