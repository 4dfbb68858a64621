// Values that use all 32 bits, so that their sum needs 64.

void fill(int* values, long long n, long long* /*sum*/) {
  unsigned long long state = 1;
  for (long long i = 0; i < n; ++i) {
    if (stopped()) return;
    state = state * 6364136223846793005 + 1442695040888963407;
    values[i] = static_cast<int>(state >> 32);
  }
}
