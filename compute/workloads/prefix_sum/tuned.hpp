#pragma once

#include "compute/backends/execution.hpp"
#include "compute/base/range.hpp"

namespace speedlab::prefix_sum {

struct Series {
  explicit Series(const Problem& problem);

  const Index n;
  const unsigned* const values;
  unsigned* const sums;
};

void tuned_serial(Series& series, Cpu& cpu);
void tuned_openmp(Series& series, Cpu& cpu);
Execution tuned_cuda(Series& series, Gpu& gpu);
void tuned_opencl(StepWriter& writer);
void launch_scans(StepWriter& writer);

}  // namespace speedlab::prefix_sum
