// Two passes. First each thread adds up its part. Those totals say
// where each part starts, so that all can then be scanned at once.
#include <omp.h>
#include <vector>

void solve(const unsigned* values, unsigned* sums, long long n) {
  const int parts = omp_get_max_threads();
  std::vector<unsigned> totals(parts);
#pragma omp parallel for
  for (int part = 0; part < parts; ++part) {
    const long long last = n * (part + 1) / parts;
    unsigned sum = 0;
    for (long long i = n * part / parts; i < last; ++i) {
      sum += values[i];
    }
    totals[part] = sum;
  }
#pragma omp parallel for
  for (int part = 0; part < parts; ++part) {
    const long long last = n * (part + 1) / parts;
    unsigned sum = 0;
    for (int other = 0; other < part; ++other) sum += totals[other];
    for (long long i = n * part / parts; i < last; ++i) {
      sum += values[i];
      sums[i] = sum;
    }
  }
}
