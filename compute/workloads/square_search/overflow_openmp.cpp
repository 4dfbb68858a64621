// A mistake: the square is kept in 32 bits, and wraps round. The
// threads and the reduction are right, so this agrees with serial code
// that has the same fault: comparing the two proves nothing.

void solve(long long first, long long last, long long target,
           long long* count) {
  long long found = 0;
#pragma omp parallel for reduction(+ : found)
  for (long long i = first; i < last; ++i) {
    const int square = i * i;
    if (square == target) ++found;
  }
  *count += found;
}
