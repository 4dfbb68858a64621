// Merge sort: sort each half, and merge the two. Every key is moved
// once for each of the log n levels.

#include <algorithm>

void sort(unsigned* keys, unsigned* spare, long long n) {
  if (n < 2) return;
  if (stopped()) return;
  const long long half = n / 2;
  sort(keys, spare, half);
  sort(keys + half, spare + half, n - half);
  std::merge(keys, keys + half, keys + half, keys + n, spare);
  std::copy(spare, spare + n, keys);
}

void solve(unsigned* keys, unsigned* spare, long long n) {
  sort(keys, spare, n);
}
