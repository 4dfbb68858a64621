#include <thread>

void solve(const char* text, long long n, long long* counts,
           int threads) {
  // Start that many threads, share out the text, and join them.
}
