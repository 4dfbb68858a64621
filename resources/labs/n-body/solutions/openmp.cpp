// Each thread has bodies of its own, so no two write to one place.

#include <cmath>

void solve(const float* position, const float* mass,
           float* acceleration, int n, float softening) {
#pragma omp parallel for
  for (long body = 0; body < n; ++body) {
    float x = 0;
    float y = 0;
    float z = 0;
    for (long other = 0; other < n; ++other) {
      const float dx = position[3 * other] - position[3 * body];
      const float dy = position[3 * other + 1] - position[3 * body + 1];
      const float dz = position[3 * other + 2] - position[3 * body + 2];
      const float square = dx * dx + dy * dy + dz * dz + softening;
      const float pull = mass[other] / (square * std::sqrt(square));
      x += pull * dx;
      y += pull * dy;
      z += pull * dz;
    }
    acceleration[3 * body] = x;
    acceleration[3 * body + 1] = y;
    acceleration[3 * body + 2] = z;
  }
}
