#include <thread>
#include <vector>

const int GROUPS = 64;

long long sum_part(const int* values, long long from, long long to) {
  long long total = 0;
  for (int group = 0; group < GROUPS; group++) {
    long long end = from + (to - from) * (group + 1) / GROUPS;
    for (long long i = from + (to - from) * group / GROUPS; i < end; i++) total += values[i];
  }
  return total;
}

void solve(const int* values, long long n, long long* sum, int threads) {
  std::vector<long long> results(threads);
  std::vector<std::thread> pool;
  for (int t = 0; t < threads; t++) {
    pool.emplace_back(
        [&, t] { results[t] = sum_part(values, n * t / threads, n * (t + 1) / threads); });
  }
  for (auto& thread : pool) thread.join();
  for (long long result : results) *sum += result;
}
