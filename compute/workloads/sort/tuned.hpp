#pragma once

#include "compute/backends/execution.hpp"
#include "compute/backends/problem.hpp"

namespace speedlab::sort {

struct Keys {
  explicit Keys(const Problem& problem);

  const Index n;
  unsigned* const keys;
};

Execution tuned_serial(Keys& keys, Cpu& cpu);
Execution tuned_openmp(Keys& keys, Cpu& cpu);
Execution tuned_cuda(Keys& keys, Gpu& gpu);
void tuned_opencl(StepWriter& writer);
void launch_bitonic(StepWriter& writer);

}  // namespace speedlab::sort
