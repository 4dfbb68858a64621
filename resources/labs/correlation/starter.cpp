void solve(const float* table, float* result, int rows, int columns) {
  // Fill in result, on and below its diagonal.
}
