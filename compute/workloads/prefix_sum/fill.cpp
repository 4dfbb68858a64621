// Values that use all 32 bits, so that the sums wrap.

void fill(unsigned* values, unsigned* /*sums*/, long long n) {
  unsigned long long state = 1;
  for (long long i = 0; i < n; ++i) {
    if (stopped()) return;
    state = state * 6364136223846793005 + 1442695040888963407;
    values[i] = state >> 32;
  }
}
