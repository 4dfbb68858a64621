void solve(long long n, double* pi) {
  // Add up the areas of the n strips, and leave the sum in *pi.
}
