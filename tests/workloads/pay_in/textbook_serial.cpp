void solve(const int* payments, int* balances, long long n,
           long long* total) {
  for (long long account = 0; account < n; ++account) {
    balances[account] += payments[account];
    *total += balances[account];
  }
}
