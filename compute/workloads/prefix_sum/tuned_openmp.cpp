// Two passes, but the second finds its values in the cache. The threads take stretches in turn.
// Each knows its next stretch's total beforehand, so it can hand the running sum on at once.
#include <atomic>
#include <thread>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/prefix_sum/vector_scan.hpp"

namespace speedlab::prefix_sum {

void tuned_openmp(Series& series, Cpu& cpu) {
  const Index stretches = count_stretches(series);
  const Pieces pieces = cpu.split(stretches, stretch_values);
  struct alignas(64) {
    std::atomic<Index> stretch = 0;
    unsigned sum = 0;
  } baton;

#pragma omp parallel num_threads(static_cast<int>(std::min<Index>(cpu.threads(), stretches)))
  {
    const int threads = omp_get_num_threads();
    unsigned own = scan_stretch(series, -1, 0, omp_get_thread_num(), cpu.caches());
    for (Index stretch = omp_get_thread_num(); stretch < stretches; stretch += threads) {
      for (int tries = 0; baton.stretch != stretch && !cpu.stopped(); ++tries) {
        if (tries > 2000) std::this_thread::yield();  // Its holder may be waiting for this core.
      }
      const Piece piece = pieces.cut({stretch, stretch + 1});
      if (piece.size() == 0) break;
      const unsigned before = baton.sum;
      baton.sum += own;
      baton.stretch.store(stretch + 1, std::memory_order_release);
      own = scan_stretch(series, stretch, before, stretch + threads, cpu.caches());
    }
  }
}

}  // namespace speedlab::prefix_sum
