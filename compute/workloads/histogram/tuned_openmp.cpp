// Each thread has sixteen tables of bins, and adds them to the result once.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/histogram/spread_bins.hpp"

namespace speedlab::histogram {

void tuned_openmp(Tally& tally, Cpu& cpu) {
  const Pieces pieces =
      cpu.split(divide_up(tally.n, SpreadBins::stretch_bytes), SpreadBins::stretch_bytes);
  std::fill_n(tally.bins, Tally::values, 0);

#pragma omp parallel num_threads(cpu.threads())
  {
    SpreadBins own(tally.n / cpu.threads(), cpu.caches());
#pragma omp for schedule(guided) nowait
    for (int index = 0; index < pieces.count(); ++index) own.count(tally, pieces[index]);
#pragma omp critical
    own.add_to(tally.bins);
  }
}

}  // namespace speedlab::histogram
