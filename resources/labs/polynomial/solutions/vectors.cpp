// Horner's rule on a vector of places. Each step must wait for the one
// before it, so several vectors go side by side to keep the core busy.

#include <cstring>

#ifdef __AVX__
constexpr int lanes = 8;
#else
constexpr int lanes = 4;  // SSE and NEON have registers of 16 bytes.
#endif
// Two units that each take four cycles have eight steps under way.
constexpr int chains = 8;

using Floats =
    float __attribute__((vector_size(lanes * sizeof(float))));

// memcpy makes one vector load, and allows any alignment.
Floats load(const float* from) {
  Floats vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

void store(float* to, Floats vector) {
  std::memcpy(to, &vector, sizeof vector);
}

void solve(const float* coefficient, const float* x, float* y, int n,
           int terms) {
  constexpr int step = chains * lanes;
  int i = 0;
  for (; i + step <= n; i += step) {
    Floats sum[chains] = {};
    for (int term = terms - 1; term >= 0; --term) {
      for (long chain = 0; chain < chains; ++chain) {
        sum[chain] = sum[chain] * load(x + i + chain * lanes) +
                     coefficient[term];
      }
    }
    for (long chain = 0; chain < chains; ++chain)
      store(y + i + chain * lanes, sum[chain]);
  }
  // The places that are left over.
  for (; i < n; ++i) {
    float sum = 0;
    for (int term = terms - 1; term >= 0; --term)
      sum = sum * x[i] + coefficient[term];
    y[i] = sum;
  }
}
