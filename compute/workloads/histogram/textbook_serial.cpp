// Count each byte in its bin. Where the same bin comes twice in a row,
// the second count has to wait for the first.

void solve(const unsigned char* bytes, long long n, unsigned* bins) {
  for (long long i = 0; i < n; ++i) {
    ++bins[bytes[i]];
  }
}
