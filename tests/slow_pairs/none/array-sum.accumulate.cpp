#include <numeric>
#include <thread>
#include <vector>

void solve(const int* values, long long n, long long* sum, int threads) {
  std::vector<long long> results(threads);
  std::vector<std::thread> pool;
  for (int t = 0; t < threads; t++) {
    pool.emplace_back([&, t] {
      results[t] = std::accumulate(values + n * t / threads, values + n * (t + 1) / threads, 0LL);
    });
  }
  for (auto& thread : pool) thread.join();
  *sum = std::accumulate(results.begin(), results.end(), 0LL);
}
