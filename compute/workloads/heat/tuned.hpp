#pragma once

#include "compute/backends/execution.hpp"
#include "compute/base/range.hpp"

namespace speedlab::heat {

struct Plate {
  explicit Plate(const Problem& problem);

  const Index n;
  const Index steps;
  float* const cells;
  float* const spare;
};

Execution tuned_serial(Plate& plate, Cpu& cpu);
Execution tuned_openmp(Plate& plate, Cpu& cpu);
Execution tuned_cuda(Plate& plate, Gpu& gpu);
void tuned_opencl(StepWriter& writer);
void launch_steps(StepWriter& writer);
void launch_steps_with_copies(StepWriter& writer);

}  // namespace speedlab::heat
