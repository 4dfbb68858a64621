#include <omp.h>

void solve(const unsigned char* bytes, long long n, unsigned* bins) {
  omp_lock_t locks[256];
  for (int v = 0; v < 256; v++) omp_init_lock(&locks[v]);
#pragma omp parallel
  {
#pragma omp for
    for (long long i = 0; i < n; i++) {
      int v = bytes[i];
      omp_set_lock(&locks[v]);
      bins[v]++;
      omp_unset_lock(&locks[v]);
    }
  }
  for (int v = 0; v < 256; v++) omp_destroy_lock(&locks[v]);
}
