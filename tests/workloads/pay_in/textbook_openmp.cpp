void solve(const int* payments, int* balances, long long n,
           long long* total) {
  long long sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (long long account = 0; account < n; ++account) {
    balances[account] += payments[account];
    sum += balances[account];
  }
  *total += sum;
}
