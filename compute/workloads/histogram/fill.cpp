// "even" gives every value alike. In "skewed", each value is about half
// as common as the one before it. "constant" has one value.
#include <cstring>

void fill(unsigned char* bytes, long long n, unsigned* /*bins*/,
          const char* data) {
  const bool is_even = std::strcmp(data, "even") == 0;
  const bool is_skewed = std::strcmp(data, "skewed") == 0;
  unsigned long long state = 1;
  for (long long i = 0; i < n; ++i) {
    if (stopped()) return;
    state = state * 6364136223846793005 + 1442695040888963407;
    const int zeros = is_skewed ? __builtin_clzll(state | 1) : 0;
    bytes[i] = is_even ? state >> 56 : 32 + zeros;
  }
}
