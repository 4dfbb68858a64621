#include <algorithm>
#include <vector>

void solve(long long first, long long last, long long* count) {
  std::vector<long long> small;
  for (long long p = 2; p * p < last; p++) {
    if (std::none_of(small.begin(), small.end(), [p](long long q) { return p % q == 0; }))
      small.push_back(p);
  }
  const long long piece = last;
  std::vector<char> prime(piece);
  for (long long from = std::max(first, 2LL); from < last; from += piece) {
    long long size = std::min(piece, last - from);
    char* marks = prime.data();
    std::fill_n(marks, size, 1);
    for (long long p : small) {
      for (long long i = std::max(p * p, (from + p - 1) / p * p) - from; i < size; i += p)
        marks[i] = 0;
    }
    *count += std::count(marks, marks + size, 1);
  }
}
