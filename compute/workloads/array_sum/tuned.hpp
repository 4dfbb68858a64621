#pragma once

#include "compute/backends/execution.hpp"
#include "compute/base/range.hpp"

namespace speedlab::array_sum {

struct Summands {
  explicit Summands(const Problem& problem);

  const Index n;
  const int* const values;
  long long& sum;
};

void tuned_serial(Summands& summands, Cpu& cpu);
void tuned_openmp(Summands& summands, Cpu& cpu);
Execution tuned_cuda(Summands& summands, Gpu& gpu);
void tuned_opencl(StepWriter& writer);

}  // namespace speedlab::array_sum
