// Pairs of bytes, or sixteen tables of bins; spread_bins.hpp says why.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/histogram/spread_bins.hpp"

namespace speedlab::histogram {

void tuned_serial(Tally& tally, Cpu& cpu) {
  const Pieces pieces =
      cpu.split(divide_up(tally.n, SpreadBins::stretch_bytes), SpreadBins::stretch_bytes);
  std::fill_n(tally.bins, Tally::values, 0);

  SpreadBins own(tally.n, cpu.caches());
  for (int index = 0; index < pieces.count(); ++index) own.count(tally, pieces[index]);
  own.add_to(tally.bins);
}

}  // namespace speedlab::histogram
