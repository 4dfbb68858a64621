// Keys that use all 32 bits: in no order, ascending, descending, or
// with only 16 different values among them.

#include <cstring>

void fill(unsigned* keys, unsigned* /*spare*/, long long n,
          const char* data) {
  const bool is_sorted = std::strcmp(data, "sorted") == 0;
  const bool is_reversed = std::strcmp(data, "reversed") == 0;
  const bool has_few = std::strcmp(data, "few") == 0;
  unsigned long long state = 1;
  for (long long i = 0; i < n; ++i) {
    if (stopped()) return;
    state = state * 6364136223846793005 + 1442695040888963407;
    const unsigned random = state >> 32;
    const long long place = is_reversed ? n - 1 - i : i;
    keys[i] = has_few ? (random >> 28) * 2654435761U : random;
    if (is_sorted || is_reversed) keys[i] = (place << 32 | random) / n;
  }
}
