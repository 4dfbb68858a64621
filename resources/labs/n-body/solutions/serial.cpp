// Two bodies pull each other alike, so each pair is worked out once.
// That halves the square roots, but cannot simply be made parallel.

#include <cmath>

void solve(const float* position, const float* mass,
           float* acceleration, int n, float softening) {
  for (long i = 0; i < 3L * n; ++i) acceleration[i] = 0;
  for (long body = 0; body < n; ++body) {
    float x = 0;
    float y = 0;
    float z = 0;
    for (long other = 0; other < body; ++other) {
      const float dx = position[3 * other] - position[3 * body];
      const float dy = position[3 * other + 1] - position[3 * body + 1];
      const float dz = position[3 * other + 2] - position[3 * body + 2];
      const float square = dx * dx + dy * dy + dz * dz + softening;
      const float pull = 1 / (square * std::sqrt(square));
      x += mass[other] * pull * dx;
      y += mass[other] * pull * dy;
      z += mass[other] * pull * dz;
      acceleration[3 * other] -= mass[body] * pull * dx;
      acceleration[3 * other + 1] -= mass[body] * pull * dy;
      acceleration[3 * other + 2] -= mass[body] * pull * dz;
    }
    acceleration[3 * body] += x;
    acceleration[3 * body + 1] += y;
    acceleration[3 * body + 2] += z;
  }
}
