#include <string.h>

void solve(float* plate, float* spare, int n, int steps) {
  float* now = plate;
  float* next = spare;
  for (int s = 0; s < steps; s++) {
    for (int i = 1; i < n - 1; i++) {
#pragma omp parallel for
      for (int j = 1; j < n - 1; j++) {
        int k = i * n + j;
        next[k] = (now[k - n] + now[k + n] + now[k - 1] + now[k + 1]) / 4;
      }
    }
    float* t = now;
    now = next;
    next = t;
  }
  if (now != plate) memcpy(plate, now, sizeof(float) * n * n);
}
