#pragma once

#include "compute/backends/execution.hpp"
#include "compute/base/range.hpp"

namespace speedlab::transpose {

struct Flip {
  explicit Flip(const Problem& problem);

  const Index n;
  const float* const in;
  float* const out;
};

Execution tuned_serial(Flip& flip, Cpu& cpu);
Execution tuned_openmp(Flip& flip, Cpu& cpu);
Execution tuned_cuda(Flip& flip, Gpu& gpu);
void tuned_opencl(StepWriter& writer);

}  // namespace speedlab::transpose
