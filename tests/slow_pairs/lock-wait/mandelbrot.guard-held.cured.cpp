#include <mutex>
#include <thread>
#include <vector>

int escape(float cx, float cy, int limit) {
  float x = 0, y = 0;
  int count = 0;
  while (count < limit && x * x + y * y <= 4) {
    float t = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = t;
    count++;
  }
  return count;
}

void solve(int* counts, int rows, int columns, float left, float top, float step, int limit,
           int threads) {
  std::mutex mutex;
  int next_row = 0;
  auto work = [&] {
    while (true) {
      std::unique_lock<std::mutex> guard(mutex);
      int row = next_row++;
      guard.unlock();
      if (row >= rows) return;
      for (int x = 0; x < columns; x++) {
        counts[row * columns + x] = escape(left + x * step, top + row * step, limit);
      }
    }
  };
  std::vector<std::thread> pool;
  for (int t = 0; t < threads; t++) pool.emplace_back(work);
  for (auto& thread : pool) thread.join();
}
