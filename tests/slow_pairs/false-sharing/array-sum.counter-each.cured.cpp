#include <atomic>
#include <thread>
#include <vector>

struct alignas(128) Worker {
  std::atomic<long long> total{0};
};

void solve(const int* values, long long n, long long* sum, int threads) {
  std::vector<Worker> workers(threads);
  std::vector<std::thread> pool;
  for (int t = 0; t < threads; t++) {
    pool.emplace_back([&, t] {
      for (long long i = n * t / threads; i < n * (t + 1) / threads; i++) {
        workers[t].total += values[i];
      }
    });
  }
  for (auto& thread : pool) thread.join();
  for (auto& worker : workers) *sum += worker.total;
}
