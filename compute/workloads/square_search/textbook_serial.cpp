// Square every candidate and compare. It takes 64 bits: in 32, squares
// wrap round and match targets that they do not equal. The loop touches
// no memory, so its speed is that of one core's arithmetic.

void solve(long long first, long long last, long long target,
           long long* count) {
  long long found = 0;
  for (long long i = first; i < last; ++i) {
    const long long square = i * i;
    if (square == target) ++found;
  }
  *count += found;
}
