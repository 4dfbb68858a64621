#include <algorithm>
#include <vector>

void solve(float* plate, float* spare, int n, int steps) {
  std::vector<float> now(plate, plate + n * n);
  std::vector<float> next(spare, spare + n * n);
  for (int s = 0; s < steps; s++) {
    for (int i = 1; i < n - 1; i++) {
      for (int j = 1; j < n - 1; j++) {
        int k = i * n + j;
        next[k] = (now[k - n] + now[k + n] + now[k - 1] + now[k + 1]) / 4;
      }
    }
    now.swap(next);
  }
  std::copy(now.begin(), now.end(), plate);
}
