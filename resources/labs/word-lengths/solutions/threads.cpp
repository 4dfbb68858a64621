// Each thread takes a stretch of the text, and owns the words that
// start there, wherever they end. It counts on its own stack, so the
// threads share no cache line until each hands in its result.

#include <algorithm>
#include <array>
#include <thread>
#include <vector>

constexpr long long longest = 16;
using Counts = std::array<long long, longest>;

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

Counts count_words(const char* text, long long n, long long begin,
                   long long end) {
  Counts counts{};
  long long at = begin;
  // A word that began earlier belongs to another thread.
  while (at > 0 && at < end && is_letter(text[at - 1])) ++at;
  while (at < end) {
    const long long start = at;
    while (at < n && is_letter(text[at])) ++at;
    if (at > start) ++counts[std::min(at - start, longest) - 1];
    ++at;
  }
  return counts;
}

void solve(const char* text, long long n, long long* counts,
           int threads) {
  std::vector<Counts> results(threads);
  std::vector<std::thread> team;
  team.reserve(threads);
  for (int id = 0; id < threads; ++id) {
    team.emplace_back([=, &results] {
      results[id] = count_words(text, n, n * id / threads,
                                n * (id + 1) / threads);
    });
  }
  for (std::thread& member : team) member.join();
  for (const Counts& result : results) {
    for (int bin = 0; bin < longest; ++bin) counts[bin] += result[bin];
  }
}
