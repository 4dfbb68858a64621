void fill(int* payments, int* balances, long long n,
          long long* /*total*/) {
  for (long long account = 0; account < n; ++account) {
    payments[account] = 1 + account % 7;
    balances[account] = 100;
  }
}
