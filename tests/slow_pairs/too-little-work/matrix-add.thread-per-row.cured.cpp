#include <algorithm>
#include <thread>
#include <vector>

void add_rows(const int* a, const int* b, int* c, int from, int to, int n) {
  for (int i = from * n; i < to * n; i++) c[i] = a[i] + b[i];
}

void solve(const int* a, const int* b, int* c, int rows, int n, int threads) {
  int share = (rows + threads - 1) / threads;
  for (int row = 0; row < rows;) {
    std::vector<std::thread> pool;
    for (int t = 0; t < threads && row < rows; t++, row += share) {
      pool.emplace_back(add_rows, a, b, c, row, std::min(row + share, rows), n);
    }
    for (auto& thread : pool) thread.join();
  }
}
