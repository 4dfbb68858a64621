void solve(const float* a, const float* b, float* c, int rows,
           int inner, int columns) {
  // Write every cell of c = a × b.
}
