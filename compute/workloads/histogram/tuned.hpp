#pragma once

#include "compute/backends/execution.hpp"
#include "compute/base/range.hpp"

namespace speedlab::histogram {

struct Tally {
  explicit Tally(const Problem& problem);

  static constexpr int values = 256;

  const Index n;
  const unsigned char* const bytes;
  unsigned* const bins;
};

void tuned_serial(Tally& tally, Cpu& cpu);
void tuned_openmp(Tally& tally, Cpu& cpu);
Execution tuned_cuda(Tally& tally, Gpu& gpu);
void tuned_opencl(StepWriter& writer);

}  // namespace speedlab::histogram
