void solve(const unsigned char* in, unsigned char* out, int rows,
           int columns, int radius) {
  // Set each pixel of out to the median of its window.
}
