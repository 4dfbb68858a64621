#include <vector>

bool is_prime(unsigned v) {
  for (unsigned d = 2; d * d <= v; d++) {
    if (v % d == 0) return false;
  }
  return v > 1;
}

void solve(long long first, long long last, long long* count) {
  std::vector<char> marks(last - first);
#pragma omp parallel for schedule(dynamic, 4096)
  for (long long v = first; v < last; v++) marks[v - first] = is_prime(v);

  long long found = 0;
#pragma omp parallel for reduction(+ : found)
  for (long long i = 0; i < last - first; i++) found += marks[i];
  *count = found;
}
