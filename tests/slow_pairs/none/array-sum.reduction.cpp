void solve(const int* values, long long n, long long* sum) {
  long long total = 0;
#pragma omp parallel for simd reduction(+ : total)
  for (long long i = 0; i < n; i++) total += values[i];
  *sum = total;
}
