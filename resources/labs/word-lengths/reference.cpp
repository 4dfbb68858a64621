// One pass, which counts each word where it ends.

#include <algorithm>

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

void solve(const char* text, long long n, long long* counts) {
  long long at = 0;
  while (at < n) {
    const long long start = at;
    while (at < n && is_letter(text[at])) ++at;
    if (at > start) ++counts[std::min(at - start, 16LL) - 1];
    ++at;
  }
}
