const long long CUTOFF = 200000;

long long add(const int* values, long long n) {
  if (n <= CUTOFF) {
    long long total = 0;
    for (long long i = 0; i < n; i++) total += values[i];
    return total;
  }
  long long left, right;
#pragma omp task shared(left)
  left = add(values, n / 2);
#pragma omp task shared(right)
  right = add(values + n / 2, n - n / 2);
#pragma omp taskwait
  return left + right;
}

void solve(const int* values, long long n, long long* sum) {
#pragma omp parallel
#pragma omp single
  *sum = add(values, n);
}
