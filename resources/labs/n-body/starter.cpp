void solve(const float* position, const float* mass,
           float* acceleration, int n, float softening) {
  // Write three numbers into acceleration for each body.
}
