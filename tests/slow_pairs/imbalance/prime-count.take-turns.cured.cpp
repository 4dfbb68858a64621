#include <thread>
#include <vector>

bool is_prime(unsigned v) {
  if (v < 4) return v > 1;
  if (v % 2 == 0) return false;
  for (unsigned d = 3; d * d <= v; d += 2) {
    if (v % d == 0) return false;
  }
  return true;
}

const int TURN = 1000;

void solve(long long first, long long last, long long* count, int threads) {
  std::vector<long long> results(threads);
  std::vector<std::thread> pool;
  for (int t = 0; t < threads; t++) {
    pool.emplace_back([&, t] {
      long long found = 0;
      for (long long from = first + t * TURN; from < last; from += threads * TURN) {
        for (long long v = from; v < from + TURN && v < last; v++) found += is_prime(v);
      }
      results[t] = found;
    });
  }
  for (auto& thread : pool) thread.join();
  for (long long result : results) *count += result;
}
