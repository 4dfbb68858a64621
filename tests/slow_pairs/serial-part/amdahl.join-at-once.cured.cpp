#include <thread>
#include <vector>

int run_task(unsigned long long state) {
  for (int i = 0; i < 500; i++) state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 63;
}

void work(long long from, long long to, long long* result) {
  long long found = 0;
  for (long long task = from; task < to; task++) found += run_task(task);
  *result = found;
}

void solve(long long first, long long last, long long serial, long long* count, int threads) {
  long long n = last - first;
  std::vector<long long> results(threads);
  std::vector<std::thread> pool;
  for (int t = 0; t < threads; t++) {
    pool.emplace_back(work, first + n * t / threads, first + n * (t + 1) / threads, &results[t]);
  }
  for (auto& thread : pool) thread.join();
  for (long long result : results) *count += result;
}
