// A mistake: the square is kept in 32 bits. From 46,341 on it no longer
// fits, wraps round, and can land on a target that is no square at all.
// Small sizes, and many targets, hide it.

void solve(long long first, long long last, long long target,
           long long* count) {
  long long found = 0;
  for (long long i = first; i < last; ++i) {
    const int square = i * i;
    if (square == target) ++found;
  }
  *count += found;
}
