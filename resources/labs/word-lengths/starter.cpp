#include <thread>
#include <vector>

using Team = std::vector<std::thread>;

void solve(const char* text, long long n, long long* counts,
           int threads) {
  // Start a Team of that many threads, and join them all.
}
