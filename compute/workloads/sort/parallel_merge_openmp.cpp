// The merges are tasks too. The middle key of one run cuts both runs in
// two, and the smaller keys can be merged apart from the larger.

#include <algorithm>

constexpr long long cut_off = 10000;  // About half a millisecond.

void merge(const unsigned* a, long long in_a, const unsigned* b,
           long long in_b, unsigned* out) {
  if (in_a + in_b <= cut_off) {
    std::merge(a, a + in_a, b, b + in_b, out);
    return;
  }
  if (in_a < in_b) {
    std::swap(a, b);
    std::swap(in_a, in_b);
  }
  const long long i = in_a / 2;
  const long long j = std::lower_bound(b, b + in_b, a[i]) - b;
#pragma omp task
  merge(a, i, b, j, out);
#pragma omp task
  merge(a + i, in_a - i, b + j, in_b - j, out + i + j);
#pragma omp taskwait
}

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
  merge(keys, half, keys + half, n - half, spare);
  merge(spare, n, spare, 0, keys);  // A merge with nothing is a copy.
}

void solve(unsigned* keys, unsigned* spare, long long n) {
#pragma omp parallel
#pragma omp single
  sort(keys, spare, n);
}
